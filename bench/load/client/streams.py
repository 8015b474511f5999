"""A seat's stream, as server-sent events or on a WebSocket."""

import contextlib
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from http.client import IncompleteRead
from urllib.parse import quote

import orjson
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bench.load.client.http import HttpClient, Json, json_or_none, key_header, tls
from bench.load.outcomes import FailedError, error_for

# Under overload the computer's step stays owed for a while, and that is no failure.
TIMEOUT_SECONDS = 60


class Stream(ABC):
    def __init__(self, url: str, seat: Json, api_key: str | None = None) -> None:
        self._url = url
        self._api_key = api_key
        self._id: str = seat["room"]["id"]
        self._token: str = seat["token"]
        self._connection: str | None = None
        self._room: Json | None = None  # None while the stream is closed
        self._resources = contextlib.ExitStack()

    def wait_for_version(self, version: int) -> Json:
        """The first Room of this version or a later one."""
        return self.wait_until(lambda room: room["version"] >= version, TIMEOUT_SECONDS)

    def wait_until(self, is_wanted: Callable[[Json], bool], seconds: float) -> Json:
        """Opens the stream if it is closed."""
        deadline = time.monotonic() + seconds
        while self._room is None or not is_wanted(self._room):
            if time.monotonic() > deadline:
                raise FailedError(f"a stream brought no step in {seconds:g} s")
            if self._room is None:
                self.close()
                subscribed = self._subscribe()
                self._room, self._connection = subscribed["room"], subscribed["connection"]
                continue
            try:
                self._room = self._next() or self._room
            except (ConnectionError, ConnectionClosed, IncompleteRead):
                self._room = None  # as when a replica stops: a client moves to another
        return self._room

    def close(self) -> None:
        self._resources.close()

    @abstractmethod
    def _subscribe(self) -> Json: ...

    @abstractmethod
    def _next(self) -> Json | None:
        """The next Room, or None after a while without one."""


class EventStream(Stream):
    def _subscribe(self) -> Json:
        client = HttpClient(self._url, TIMEOUT_SECONDS, self._api_key)
        self._resources.callback(client.close)
        query = f"?resume={quote(self._connection)}" if self._connection else ""
        response = client.open("GET", f"/v1/rooms/{self._id}/events{query}", self._token)
        self._response = self._resources.enter_context(response)
        return self._next() or {}

    def _next(self) -> Json | None:
        fields = {}
        while (line := self._response.readline()) != b"\n":
            if not line:
                raise ConnectionError("the stream has closed")
            name, _, value = line.partition(b":")
            fields[name] = value.strip()
        if b"data" not in fields:
            return None
        if fields[b"event"] not in (b"subscribed", b"room"):
            raise FailedError(f"a stream ended with {fields[b'event'].decode()}")
        data: Json = orjson.loads(fields[b"data"])
        return data


class SocketStream(Stream):
    def _subscribe(self) -> Json:
        try:
            opening = connect(
                f"ws{self._url.removeprefix('http')}/ws",
                ssl=tls() if self._url.startswith("https") else None,
                additional_headers=key_header(self._api_key),
                compression=None,
                proxy=None,
                open_timeout=TIMEOUT_SECONDS,
                ping_interval=None,
                close_timeout=1,
            )
            self._socket = self._resources.enter_context(opening)
        except InvalidStatus as error:
            response = error.response
            retry_after = response.headers.get("Retry-After")
            raise error_for(
                response.status_code, json_or_none(response.body), retry_after
            ) from None
        params = {"id": self._id, "token": self._token, "resume": self._connection}
        call = {"jsonrpc": "2.0", "id": 1, "method": "room.subscribe", "params": params}
        self._socket.send(orjson.dumps(call), text=True)
        reply = orjson.loads(self._socket.recv(TIMEOUT_SECONDS, decode=False))
        if "error" in reply:
            problem = reply["error"]["data"]
            raise error_for(problem["status"], problem, problem.get("retry_after"))
        subscribed: Json = reply["result"]
        return subscribed

    def _next(self) -> Json | None:
        try:
            message = orjson.loads(self._socket.recv(TIMEOUT_SECONDS, decode=False))
        except TimeoutError:
            return None
        if message["method"] != "room.updated":
            raise FailedError(f"a stream ended with {message['method']}")
        room: Json = message["params"]
        return room
