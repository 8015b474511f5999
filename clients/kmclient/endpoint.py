"""One server, without the I/O: how a call is sent to it, and how its answer is read."""

import ipaddress
import json
import re
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from kmclient.call import Call
from kmclient.errors import ApiError, BadReplyError, ClientError, UnreachableError, unknown_game
from kmclient.links import check_server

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
    cause: str | None = None
    values: dict[str, Any] | None = None


class Endpoint:
    def __init__(self, url: str, timeout: float, retry_seconds: float, api_key: str | None) -> None:
        parts = httpx.URL(check_server(url))
        # Kept apart, so that the password reaches no message or link, and replaces no token.
        self._login = (parts.username, parts.password) if parts.userinfo else None
        self.url = str(parts.copy_with(userinfo=b"")).rstrip("/")
        self.is_local = _is_local(parts.host)
        self.retry_seconds = retry_seconds
        self._timeout = timeout
        self._key_header = _key_header(api_key)

    def request(self, call: Call[object]) -> dict[str, Any]:
        """The arguments of httpx's `stream`."""
        given = {name: value for name, value in call.fields.items() if value is not None}
        headers = dict(self._key_header)
        content: dict[str, Any] = {"params": given}
        if call.method == "POST":
            content = {"content": json.dumps(msgspec.to_builtins(given))}
            headers["Content-Type"] = "application/json"
        if call.token:
            headers["Authorization"] = f"Bearer {quote(call.token)}"
        seconds = self._timeout + max(call.takes_seconds, 0)
        return content | {
            "method": call.method,
            "url": self.url + call.path,
            "headers": headers,
            "auth": None if call.token else self._login,
            "timeout": httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
            "follow_redirects": False,  # it would take the key to another server
        }

    def decode(self, content: bytes | str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            if game := _UNKNOWN_GAME.fullmatch(str(error)):
                raise unknown_game(game[1]) from error
            raise self.bad_reply(error) from error

    def bad_reply(self, cause: object) -> BadReplyError:
        return BadReplyError(f"{self.url} does not answer as a kmcore server does: {cause}")

    def unreachable(self, error: httpx.RequestError) -> UnreachableError:
        cause = str(error).rstrip(".") or type(error).__name__
        return UnreachableError(f"can't reach the server at {self.url}: {cause}")

    def error_of(self, response: httpx.Response) -> ClientError:
        """For a response that is no success, and has been read."""
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        if response.next_request:
            target = response.next_request.url.copy_with(userinfo=b"", query=None)
            return self.bad_reply(
                f"HTTP {status} redirects to {target}; if that is it, use its address"
            )
        retry_after = float(wait) if wait.isdecimal() else None
        try:
            problem = self.decode(response.content, _Problem)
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
            fault = (
                "does not accept this API key" if self._key_header else "needs an API key for this"
            )
            problem.detail = f"the server at {self.url} {fault}"
        code, detail, field, step, cause, values = msgspec.structs.astuple(problem)
        return ApiError(detail, status, code, field, step, retry_after, cause, values)


def _key_header(api_key: str | None) -> dict[str, str]:
    """Checked here, since httpx's own refusal would quote the key."""
    if not api_key:
        return {}
    if not (api_key.isascii() and api_key.isprintable() and api_key == api_key.strip()):
        raise ValueError("an API key must be printable ASCII, with no space or line end around it")
    return {_KEY_HEADER: api_key}


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
