"""One user's keep-alive HTTP connection.

Locust's fast client probes an idle connection with select(), so past 1,024 open files it makes a
new one for every call. Its other client takes more CPU than the server does.
"""

import contextlib
import ssl
from functools import cache
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import orjson

from bench.load.outcomes import error_for

Json = dict[str, Any]


def server_url(text: str) -> str:
    """The URL without a closing slash. Raises ValueError unless it can name a server."""
    try:
        parts = urlsplit(text)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or any(each in "@?# " or not each.isprintable() for each in text):
        raise ValueError("give a URL like http://127.0.0.1:8000, with no password or query")
    return text.rstrip("/")


@cache
def tls() -> ssl.SSLContext:
    """Shared, since loading the trusted certificates is slow."""
    return ssl.create_default_context()


def json_or_none(body: bytes | bytearray | None) -> object:
    """An error's body, which need not be JSON if a proxy wrote it."""
    with contextlib.suppress(orjson.JSONDecodeError):
        return orjson.loads(body or b"")
    return None


def key_header(api_key: str | None) -> dict[str, str]:
    return {"X-API-Key": api_key} if api_key else {}


class HttpClient:
    def __init__(self, url: str, timeout: float, api_key: str | None = None) -> None:
        parts = urlsplit(url)
        self._prefix = parts.path
        self._api_key = api_key
        self._connection = (
            HTTPSConnection(parts.netloc, timeout=timeout, context=tls())
            if parts.scheme == "https"
            else HTTPConnection(parts.netloc, timeout=timeout)
        )

    def get(self, path: str, token: str | None = None) -> Json:
        return self._read(self.open("GET", path, token))

    def post(self, path: str, fields: Json, token: str | None = None) -> Json:
        return self._read(self.open("POST", path, token, orjson.dumps(fields)))

    def _read(self, response: HTTPResponse) -> Json:
        try:
            answer: Json = orjson.loads(response.read())
        except Exception:
            self.close()
            raise
        return answer

    def open(
        self, method: str, path: str, token: str | None, body: bytes | None = None
    ) -> HTTPResponse:
        """The response with its body unread, unless it is an error, which is raised."""
        headers = {"Content-Type": "application/json"} | key_header(self._api_key)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        was_reused = self._connection.sock is not None
        try:
            self._connection.request(method, self._prefix + path, body, headers)
            response = self._connection.getresponse()
            problem = json_or_none(response.read()) if response.status >= 300 else None
        except Exception as error:
            self.close()
            if was_reused and isinstance(error, ConnectionError):
                # A server may close an idle connection at any time. Browsers try again too.
                return self.open(method, path, token, body)
            raise
        if response.status >= 300:
            raise error_for(response.status, problem, response.getheader("Retry-After"))
        return response

    def close(self) -> None:
        self._connection.close()
