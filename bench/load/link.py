"""One user's HTTP connection.

Locust's fast client probes a kept connection with select(), so past 1,024 open files it makes a
new one for every call. Its other client takes more CPU than the server does.
"""

import contextlib
import ssl
from functools import cache
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import orjson

from bench.load.calls import refusal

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


def parsed(body: bytes | bytearray | None) -> object:
    """A refusal's body, which need not be JSON if a proxy wrote it."""
    with contextlib.suppress(orjson.JSONDecodeError):
        return orjson.loads(body or b"")
    return None


class Link:
    def __init__(self, url: str, timeout: float) -> None:
        parts = urlsplit(url)
        self._prefix = parts.path
        self._connection = (
            HTTPSConnection(parts.netloc, timeout=timeout, context=tls())
            if parts.scheme == "https"
            else HTTPConnection(parts.netloc, timeout=timeout)
        )

    def post(self, path: str, fields: Json, token: str | None = None) -> Json:
        response = self.open("POST", path, token, orjson.dumps(fields))
        try:
            answer: Json = orjson.loads(response.read())
        except Exception:
            self.close()
            raise
        return answer

    def open(
        self, method: str, path: str, token: str | None, body: bytes | None = None
    ) -> HTTPResponse:
        """The response with its body unread, unless it is a refusal, which is raised."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        was_kept = self._connection.sock is not None
        try:
            self._connection.request(method, self._prefix + path, body, headers)
            response = self._connection.getresponse()
            problem = parsed(response.read()) if response.status >= 300 else None
        except Exception as error:
            self.close()
            if was_kept and isinstance(error, ConnectionError):
                # A server may close an idle connection at any time. Browsers try again too.
                return self.open(method, path, token, body)
            raise
        if response.status >= 300:
            raise refusal(response.status, problem, response.getheader("Retry-After"))
        return response

    def close(self) -> None:
        self._connection.close()
