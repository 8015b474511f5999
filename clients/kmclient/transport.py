"""HTTP: one call, its retries, and the reading of its answer."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from kmclient.errors import ApiError, BadReplyError, ClientError, UnreachableError, unknown_game
from kmclient.links import check_server
from kmclient.retries import Backoff

T = TypeVar("T")

_CONNECT_SECONDS = 5
_KEY_HEADER = "X-API-Key"
_FROM_A_PROXY = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)
_UNKNOWN_GAME = re.compile(r"Invalid value '(\w+)' - at `\$[\w.]*\.game`")


class _Problem(msgspec.Struct):
    code: str
    detail: str
    field: str | None = None
    step: int | None = None


class _Deleted(msgspec.Struct):
    id: str


def route(*parts: str) -> str:
    """A path in which each part stays one segment, whatever it holds."""
    segments = (quote(part, safe="", errors="replace").replace(".", "%2E") for part in parts)
    return "/v1/" + "/".join(segments)


def _key_header(api_key: str | None) -> dict[str, str]:
    """Checked here, since httpx's own refusal would quote the key."""
    if not api_key:
        return {}
    if not (api_key.isascii() and api_key.isprintable() and api_key == api_key.strip()):
        raise ValueError("an API key must be printable ASCII, with no space or line end around it")
    return {_KEY_HEADER: api_key}


class Transport:
    def __init__(
        self, url: str, timeout: float, retry_seconds: float, api_key: str | None = None
    ) -> None:
        self.url = check_server(url)
        self.retry_seconds = retry_seconds
        self._timeout = timeout
        # A redirect would take the key to another server.
        self._http = httpx.Client(headers=_key_header(api_key), follow_redirects=False)

    def close(self) -> None:
        self._http.close()

    def call(
        self,
        kind: type[T],
        method: str,
        path: str,
        fields: Mapping[str, object],
        *,
        token: str | None = None,
        takes_seconds: float = 0,
    ) -> T:
        """Every try sends the same fields, so a write's idempotency key makes it act once."""
        backoff = Backoff(self.retry_seconds)
        while True:
            try:
                with self.open(method, path, fields, token, takes_seconds) as response:
                    return self.decode(response.read(), kind)
            except ClientError as error:
                backoff.wait_or_raise(error)

    def delete(self, path: str, token: str | None) -> None:
        """A write that leaves no idempotency record: its retry finds nothing, if it took effect."""
        backoff, may_be_done = Backoff(self.retry_seconds), False
        while True:
            try:
                with self.open("POST", path, {}, token, 0) as response:
                    self.decode(response.read(), _Deleted)
                    return
            except ClientError as error:
                code = error.code if isinstance(error, ApiError) else None
                if may_be_done and code == "not_found":
                    return
                may_be_done |= code != "rate_limited"
                backoff.wait_or_raise(error)

    @contextmanager
    def open(
        self,
        method: str,
        path: str,
        fields: Mapping[str, object],
        token: str | None,
        takes_seconds: float,
    ) -> Iterator[httpx.Response]:
        """One try. `takes_seconds` is how long a healthy server may be silent."""
        given = {name: value for name, value in fields.items() if value is not None}
        headers = {"Authorization": f"Bearer {quote(token)}"} if token else {}
        request: dict[str, Any] = {"params": given}
        if method == "POST":
            request = {"content": json.dumps(msgspec.to_builtins(given))}
            headers["Content-Type"] = "application/json"
        timeout = httpx.Timeout(self._timeout + max(takes_seconds, 0), connect=_CONNECT_SECONDS)
        try:
            with self._http.stream(
                method, self.url + path, headers=headers, timeout=timeout, **request
            ) as response:
                if not response.is_success:
                    raise self._error_of(response)
                yield response
        except httpx.RequestError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise UnreachableError(f"can't reach the server at {self.url}: {cause}") from error

    def decode(self, content: bytes | str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            if game := _UNKNOWN_GAME.fullmatch(str(error)):
                raise unknown_game(game[1]) from error
            raise self.bad_reply(error) from error

    def bad_reply(self, cause: object) -> BadReplyError:
        return BadReplyError(f"{self.url} does not answer as a kmcore server does: {cause}")

    def _error_of(self, response: httpx.Response) -> ClientError:
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        retry_after = float(wait) if wait.isdecimal() else None
        try:
            problem = self.decode(response.read(), _Problem)
        except BadReplyError:
            if status == HTTPStatus.TOO_MANY_REQUESTS:
                problem = _Problem("rate_limited", "too many calls; try again later")
            elif status in _FROM_A_PROXY and retry_after:
                problem, status = _Problem("overloaded", "the server is busy; try again later"), 503
            elif status in _FROM_A_PROXY:
                return UnreachableError(f"can't reach the server at {self.url}: HTTP {status}")
            else:
                return self.bad_reply(f"HTTP {status}")
        if problem.code == "bad_api_key":  # in our words, since a gateway's may quote the key
            was_sent = _KEY_HEADER in self._http.headers
            fault = "does not accept this API key" if was_sent else "needs an API key for this"
            problem.detail = f"the server at {self.url} {fault}"
        return ApiError(
            problem.detail, status, problem.code, problem.field, problem.step, retry_after
        )
