"""Keeps rooms in memory between calls, which spares the next move a read and a replay."""

from collections import OrderedDict

from kmserver.rooms.live import LiveRoom

_KEPT_MS = 60_000  # so that memory follows the games under way, and not all that ever were


class RoomCache:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._rooms: OrderedDict[str, LiveRoom] = OrderedDict()  # the oldest news first

    def note(self, live: LiveRoom) -> None:
        rooms = self._rooms
        rooms.pop(live.id, None)
        if live.snapshot:
            rooms[live.id] = live
        stale = live.heard_at - _KEPT_MS
        while rooms and (
            len(rooms) > self._capacity or next(iter(rooms.values())).heard_at < stale
        ):
            rooms.popitem(last=False)
