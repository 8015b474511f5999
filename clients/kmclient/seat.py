"""A seat in a room, and all that it can do."""

from collections.abc import AsyncGenerator, Generator
from typing import Generic, TypeVar

from msgspec import Struct

from kmclient.call import Awaiting, Blocking, Call, operation, route
from kmclient.retries import new_idempotency_key
from kmclient.rooms import Admission, Room
from kmclient.stream import RECONNECT_SECONDS, OnLost, Subscription
from kmclient.transport import AsyncTransport, Transport

TransportT = TypeVar("TransportT", Transport, AsyncTransport)


class _Deleted(Struct):
    id: str


def cancelling(room_id: str, token: str | None) -> Call[None]:
    path = route("rooms", room_id, "cancel")
    return Call("POST", path, {}, _Deleted, lambda _: None, token, deletes=True)


class _SeatOperations(Generic[TransportT]):
    """Keep `token`: it alone gets the seat back. `room` is the room as it was on sitting down.

    An action that names a `version` is refused if the game has moved on from it. Each action gets
    a fresh idempotency `key`; pass your own to be able to repeat the action after an error.
    """

    def __init__(self, transport: TransportT, admission: Admission) -> None:
        self._transport: TransportT = transport
        self.room = admission.room
        self.player = admission.seat
        self.token = admission.token
        self.invite = admission.invite

    @operation
    def move(self, move: str, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("move", key, move=move, version=version)

    @operation
    def set_level(
        self, level: str | None = None, *, strength: int | None = None, key: str | None = None
    ) -> Call[Room]:
        return self._act("level", key, level=level, strength=strength)

    @operation
    def undo(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("undo", key, version=version)

    @operation
    def rematch(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("rematch", key, version=version)

    @operation
    def draw(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("draw", key, version=version)

    @operation
    def claim(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        """Win a timed game whose other player has been away for long enough."""
        return self._act("claim", key, version=version)

    @operation
    def pause(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("pause", key, version=version)

    @operation
    def resume(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("resume", key, version=version)

    @operation
    def resign(self, *, version: int | None = None, key: str | None = None) -> Call[Room]:
        return self._act("resign", key, version=version)

    @operation
    def accept(self, request_id: str, *, key: str | None = None) -> Call[Room]:
        return self._act("accept", key, request_id=request_id)

    @operation
    def decline(self, request_id: str, *, key: str | None = None) -> Call[Room]:
        return self._act("decline", key, request_id=request_id)

    @operation
    def cancel(self) -> Call[None]:
        """As its host, delete a room that is still waiting, or one against the computer."""
        return cancelling(self.room.id, self.token)

    def _act(self, action: str, key: str | None, **fields: object) -> Call[Room]:
        path = route("rooms", self.room.id, action)
        fields["key"] = key or new_idempotency_key()
        return Call("POST", path, fields, Room, token=self.token)

    def _subscription(self, reconnect_seconds: float, on_lost: OnLost | None) -> Subscription:
        endpoint = self._transport.endpoint
        return Subscription(endpoint, self.room.id, self.token, reconnect_seconds, on_lost)


class Seat(_SeatOperations[Transport], Blocking):
    """A seat, from a `Client`."""

    def watch(
        self, *, reconnect_seconds: float = RECONNECT_SECONDS, on_lost: OnLost | None = None
    ) -> Generator[Room, None, None]:
        """As `Client.watch`, but it keeps this seat connected and replaces its older stream."""
        return self._transport.follow(self._subscription(reconnect_seconds, on_lost))


class AsyncSeat(_SeatOperations[AsyncTransport], Awaiting):
    """A seat, from an `AsyncClient`. Await its actions."""

    def watch(
        self, *, reconnect_seconds: float = RECONNECT_SECONDS, on_lost: OnLost | None = None
    ) -> AsyncGenerator[Room, None]:
        """As `Seat.watch`, for `async for`."""
        return self._transport.follow(self._subscription(reconnect_seconds, on_lost))
