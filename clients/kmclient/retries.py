"""Retries: idempotency keys, and exponential backoff with jitter."""

import random
import secrets
import time
from http import HTTPStatus

from kmclient.call import Call
from kmclient.errors import ApiError, ClientError, UnreachableError

_FIRST_DELAY = 0.1
_LONGEST_DELAY = 3.0
_TRANSIENT = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


def new_idempotency_key() -> str:
    """A secret, since the server answers a repeated join with the seat's token."""
    return secrets.token_urlsafe()


def is_transient(error: ClientError) -> bool:
    if isinstance(error, ApiError):
        return error.status in _TRANSIENT
    return isinstance(error, UnreachableError)


class Backoff:
    """Spaces out the tries of one call, for `seconds` from its first failure."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._delay = _FIRST_DELAY

    def delay_after(self, error: ClientError) -> float:
        """The seconds to wait for the next try. If there is to be none, it raises `error`."""
        now = time.monotonic()
        if self._deadline is None:
            self._deadline = now + self._seconds
        # Jitter keeps the clients of a restarted server from all returning at once.
        delay = random.uniform(self._delay / 2, self._delay)
        if isinstance(error, ApiError) and error.retry_after:
            delay += error.retry_after
        if not is_transient(error) or now + delay > self._deadline:
            raise error
        self._delay = min(2 * self._delay, _LONGEST_DELAY)
        return delay


class Retries(Backoff):
    """Every try sends the same fields, so a write's idempotency key makes it act once."""

    def __init__(self, call: Call[object], seconds: float) -> None:
        super().__init__(seconds)
        self._deletes, self._may_be_done = call.deletes, False

    def shows_success(self, error: ClientError) -> bool:
        """A deletion's retry finds nothing, if an earlier try took effect."""
        code = error.code if isinstance(error, ApiError) else None
        if self._may_be_done and code == "not_found":
            return True
        self._may_be_done |= self._deletes and code != "rate_limited"
        return False
