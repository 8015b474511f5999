"""Rate limits and concurrency limits on what one client may ask of this process."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator
from time import monotonic

from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError

CALLS_A_SECOND = 100
ROOMS_A_MINUTE = 60
SEARCHES_AT_ONCE = 4  # and as many for the computer in the client's rooms
STREAMS_AT_ONCE = 100  # and as many WebSockets

_FEWEST_TO_SWEEP = 1024


class RateLimit:
    """The generic cell rate algorithm: `count` at once, and then as many every `seconds`."""

    def __init__(self, count: float, seconds: float, what: str) -> None:
        self._count, self._seconds, self._what = count, seconds, what
        self._paid_at: dict[str, float] = {}  # when each client's allowance is whole again
        self._sweep_at = _FEWEST_TO_SWEEP

    def spend(self, client: Client) -> None:
        if not (count := self._count * client.scale):
            return
        now, interval = monotonic(), self._seconds / count
        paid_at = max(now, self._paid_at.get(client.id, now))
        wait = paid_at - now - max(0, self._seconds - interval)
        if wait > interval / 1000:  # past rounding errors
            detail = f"each client may make {count:g} {self._what}"
            raise ProblemError("rate_limited", detail, retry_after=math.ceil(wait))
        self._paid_at[client.id] = paid_at + interval
        if len(self._paid_at) >= self._sweep_at:
            self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
            self._sweep_at = max(_FEWEST_TO_SWEEP, 2 * len(self._paid_at))


class ConcurrencyLimit:
    def __init__(self, count: float, what: str) -> None:
        self._count, self._what = count, what
        self._held: Counter[str] = Counter()

    def is_reached(self, client: Client) -> bool:
        return self._held[client.id] >= self._most(client)

    @contextlib.contextmanager
    def acquire(self, client: Client) -> Iterator[None]:
        if self.is_reached(client):
            detail = f"each client may have {self._most(client)} {self._what}"
            raise ProblemError("rate_limited", detail)
        self._held[client.id] += 1
        try:
            yield
        finally:
            self._held[client.id] -= 1
            if not self._held[client.id]:
                del self._held[client.id]

    def _most(self, client: Client) -> float:
        return max(1, round(self._count * client.scale)) if client.scale else math.inf


class Limits:
    def __init__(self) -> None:
        self.calls = RateLimit(CALLS_A_SECOND, 1, "calls a second")
        self.rooms = RateLimit(ROOMS_A_MINUTE, 60, "rooms a minute")
        self.searches = ConcurrencyLimit(SEARCHES_AT_ONCE, "searches at once")
        self.replies = ConcurrencyLimit(SEARCHES_AT_ONCE, "replies searched for at once")
        self.streams = ConcurrencyLimit(STREAMS_AT_ONCE, "streams and long polls open")
        self.websockets = ConcurrencyLimit(STREAMS_AT_ONCE, "WebSockets open")
