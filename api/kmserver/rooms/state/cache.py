"""An LRU cache of rooms between calls, which spares the next move a read and a replay."""

from collections import OrderedDict
from typing import Protocol

from kmserver.rooms.state.snapshot import Snapshot

_TTL_MS = 60_000  # so that memory follows the games under way, and not all that ever were
_USUAL_BYTES = 4096  # a room that is stored in more counts as several


class Cached(Protocol):
    id: str
    updated_at: int
    snapshot: Snapshot | None


class RoomCache:
    """It only holds references. A room is looked up among all that are alive in the process."""

    def __init__(self, capacity: int) -> None:
        self._free = capacity
        # Each room with its weight, the least recently updated first.
        self._rooms: OrderedDict[str, tuple[Cached, int]] = OrderedDict()

    def touch(self, room: Cached) -> None:
        self._drop(room.id)
        if room.snapshot:
            weight = 1 + len(room.snapshot.stored) // _USUAL_BYTES
            self._rooms[room.id] = room, weight
            self._free -= weight
        while self._rooms:
            oldest, _ = next(iter(self._rooms.values()))
            if self._free >= 0 and oldest.updated_at >= room.updated_at - _TTL_MS:
                break
            self._drop(oldest.id)

    def _drop(self, id: str) -> None:
        if id in self._rooms:
            self._free += self._rooms.pop(id)[1]
