"""A room's server-sent events, without the I/O: reading them, and when to reconnect."""

from collections.abc import Callable, Iterator
from http import HTTPStatus

import httpx
from msgspec import Struct

from kmclient.call import Call, route
from kmclient.endpoint import Endpoint
from kmclient.errors import ApiError, ClientError, UnreachableError
from kmclient.retries import Backoff, is_transient
from kmclient.rooms import Room

OnLost = Callable[[ClientError], object]

RECONNECT_SECONDS = 300

_HEARTBEAT_SECONDS = 10
_ENDINGS = {
    "replaced": ("this seat is now played from somewhere else", HTTPStatus.CONFLICT, "replaced"),
    "expired": ("the room has expired or been cancelled", HTTPStatus.NOT_FOUND, "not_found"),
}


class _Subscribed(Struct):
    room: Room
    connection: str


class Subscription:
    def __init__(
        self,
        endpoint: Endpoint,
        room_id: str,
        token: str | None,
        reconnect_seconds: float,
        on_lost: OnLost | None,
    ) -> None:
        self._endpoint, self._path, self._token = endpoint, route("rooms", room_id, "events"), token
        self._reconnect_seconds, self._on_lost = reconnect_seconds, on_lost
        self._backoff = Backoff(endpoint.retry_seconds)
        self._connection: str | None = None
        self._is_subscribed = False
        self._events = _EventParser()

    def next_call(self) -> Call[None]:
        self._is_subscribed, self._events = False, _EventParser()
        # With `resume`, a reconnect can't take the seat back from a newer stream.
        query = {"resume": self._connection}
        return Call(
            "GET", self._path, query, None, token=self._token, takes_seconds=_HEARTBEAT_SECONDS
        )

    def check(self, response: httpx.Response) -> None:
        if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
            raise self._endpoint.bad_reply("it sent no event stream")

    def read(self, chunk: str) -> Iterator[Room]:
        for kind, data in self._events.feed(chunk):
            if kind == "subscribed":
                first = self._endpoint.decode(data, _Subscribed)
                self._is_subscribed, self._connection = True, first.connection
                self._backoff = Backoff(self._reconnect_seconds)
                yield first.room
            elif kind == "room":
                yield self._endpoint.decode(data, Room)
            elif kind in _ENDINGS:
                raise ApiError(*_ENDINGS[kind])

    def closed(self) -> UnreachableError:
        return UnreachableError(f"the server at {self._endpoint.url} closed the stream")

    def delay_after(self, error: ClientError) -> float:
        if self._is_subscribed and self._on_lost and is_transient(error):
            self._on_lost(error)
        return self._backoff.delay_after(error)


class _EventParser:
    """httpx's `iter_lines` would also split at U+0085 and U+2028, which users' text may hold."""

    def __init__(self) -> None:
        self._rest, self._kind, self._data = "", "", list[str]()

    def feed(self, chunk: str) -> Iterator[tuple[str, str]]:
        """The kind and data of each event that is now whole."""
        *lines, self._rest = (self._rest + chunk).split("\n")
        for line in (line.removesuffix("\r") for line in lines):
            name, _, value = line.partition(":")
            if name == "event":
                self._kind = value.strip()
            elif name == "data":
                self._data.append(value)
            elif not line:
                if self._data:
                    yield self._kind, "\n".join(self._data)
                self._kind, self._data = "", []
