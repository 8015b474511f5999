"""Subscribes to a room by server-sent events, and reconnects when they are lost."""

from collections.abc import Callable, Generator, Iterable, Iterator
from http import HTTPStatus

from msgspec import Struct

from kmclient.errors import ApiError, ClientError, UnreachableError
from kmclient.retries import Backoff, is_transient
from kmclient.rooms import Room
from kmclient.transport import Transport, route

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


def subscribe(
    transport: Transport,
    room_id: str,
    token: str | None,
    reconnect_seconds: float,
    on_lost: OnLost | None,
) -> Generator[Room, None, None]:
    path = route("rooms", room_id, "events")
    backoff = Backoff(transport.retry_seconds)
    connection = None
    while True:
        subscribed = False
        try:
            # With `resume`, a reconnect can't take the seat back from a newer stream.
            query = {"resume": connection}
            with transport.open("GET", path, query, token, _HEARTBEAT_SECONDS) as response:
                if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
                    raise transport.bad_reply("it sent no event stream")
                for kind, data in _events(_lines(response.iter_text())):
                    if kind == "subscribed":
                        first = transport.decode(data, _Subscribed)
                        subscribed, connection = True, first.connection
                        backoff = Backoff(reconnect_seconds)
                        yield first.room
                    elif kind == "room":
                        yield transport.decode(data, Room)
                    elif kind in _ENDINGS:
                        raise ApiError(*_ENDINGS[kind])
            raise UnreachableError(f"the server at {transport.url} closed the stream")
        except ClientError as error:
            if subscribed and on_lost and is_transient(error):
                on_lost(error)
            backoff.wait_or_raise(error)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """httpx's `iter_lines` would also split at U+0085 and U+2028, which users' text may hold."""
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split("\n")
        yield from (line.removesuffix("\r") for line in lines)


def _events(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The kind and data of each whole event. One that a lost connection cut short is dropped."""
    kind, data = "", list[str]()
    for line in lines:
        name, _, value = line.partition(":")
        if name == "event":
            kind = value.strip()
        elif name == "data":
            data.append(value)
        elif not line:
            if data:
                yield kind, "\n".join(data)
            kind, data = "", []
