"""An LRU cache of rooms between calls, which spares the next move a read and a replay."""

from collections import OrderedDict
from typing import Protocol

_TTL_MS = 60_000  # so that memory follows the games under way, and not all that ever were


class Cached(Protocol):
    id: str
    updated_at: int

    @property
    def snapshot(self) -> object: ...


class RoomCache:
    """It only holds references. A room is looked up among all that are alive in the process."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._rooms: OrderedDict[str, Cached] = OrderedDict()  # the least recently updated first

    def touch(self, room: Cached) -> None:
        rooms = self._rooms
        rooms.pop(room.id, None)
        if room.snapshot:
            rooms[room.id] = room
        stale = room.updated_at - _TTL_MS
        while rooms and (
            len(rooms) > self._capacity or next(iter(rooms.values())).updated_at < stale
        ):
            rooms.popitem(last=False)
