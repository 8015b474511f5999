"""A seat in a room, and all that it can do."""

from collections.abc import Generator

from kmclient.retries import new_idempotency_key
from kmclient.rooms import Admission, Room
from kmclient.stream import RECONNECT_SECONDS, OnLost, subscribe
from kmclient.transport import Transport, route


class Seat:
    """Keep `token`: it alone gets the seat back. `room` is the room as it was on sitting down.

    An action that names a `version` is refused if the game has moved on from it. Each action gets
    a fresh idempotency `key`; pass your own to be able to repeat the action after an error.
    """

    def __init__(self, transport: Transport, admission: Admission) -> None:
        self._transport = transport
        self.room = admission.room
        self.player = admission.seat
        self.token = admission.token
        self.invite = admission.invite

    def watch(
        self, *, reconnect_seconds: float = RECONNECT_SECONDS, on_lost: OnLost | None = None
    ) -> Generator[Room, None, None]:
        """As `Client.watch`, but it keeps this seat connected and replaces its older stream."""
        return subscribe(self._transport, self.room.id, self.token, reconnect_seconds, on_lost)

    def move(self, move: str, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("move", key, move=move, version=version)

    def set_level(
        self, level: str | None = None, *, strength: int | None = None, key: str | None = None
    ) -> Room:
        return self._act("level", key, level=level, strength=strength)

    def undo(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("undo", key, version=version)

    def rematch(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("rematch", key, version=version)

    def draw(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("draw", key, version=version)

    def claim(self, *, version: int | None = None, key: str | None = None) -> Room:
        """Win a timed game whose other player has been away for long enough."""
        return self._act("claim", key, version=version)

    def pause(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("pause", key, version=version)

    def resume(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("resume", key, version=version)

    def resign(self, *, version: int | None = None, key: str | None = None) -> Room:
        return self._act("resign", key, version=version)

    def accept(self, request_id: str, *, key: str | None = None) -> Room:
        return self._act("accept", key, request_id=request_id)

    def decline(self, request_id: str, *, key: str | None = None) -> Room:
        return self._act("decline", key, request_id=request_id)

    def cancel(self) -> None:
        """As its host, delete a room that is still waiting, or one against the computer."""
        self._transport.delete(route("rooms", self.room.id, "cancel"), self.token)

    def _act(self, action: str, key: str | None, **fields: object) -> Room:
        path = route("rooms", self.room.id, action)
        fields["key"] = key or new_idempotency_key()
        return self._transport.call(Room, "POST", path, fields, token=self.token)
