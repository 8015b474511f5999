"""All the streams that this process holds: their number, and which room each watches."""

import asyncio
import contextlib
from functools import partial

from kmserver.problems import ProblemError, shutting_down
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules.presence import detach
from kmserver.rooms.streams.pacer import Pacer
from kmserver.rooms.streams.stream import Role, Stream
from kmserver.rooms.streams.watcher import RoomWatcher
from kmserver.stores import Store
from kmserver.telemetry import metrics

_RESYNC_SPACING_SECONDS = 0.0005  # about the cost of reading one room


class StreamHub:
    """It is also the store's Listener."""

    def __init__(self, store: Store, max_streams: int, max_spectators: int) -> None:
        self._store = store
        self._streams_left = max_streams
        self._spectators_left = max_spectators
        self._watchers: dict[str, RoomWatcher] = {}
        self._pacer = Pacer()
        self._detaching: set[asyncio.Task[None]] = set()
        self._closed = False

    def open(self, live: LiveRoom, role: Role) -> Stream:
        if self._closed:
            raise shutting_down()
        if not self._streams_left:
            raise ProblemError("overloaded", "this server has no room for more streams")
        if role == "spectator" and not self._spectators_left:
            raise ProblemError("overloaded", "this server has no room for more spectators")
        self._count(role, 1)
        if live.id not in self._watchers:
            self._watchers[live.id] = RoomWatcher(live, self._store, self._pacer)
        stream = Stream(live, role)
        self._watchers[live.id].add(stream)
        stream.when_closed(partial(self._release, stream))
        return stream

    def published(self, id: str, stored: bytes) -> None:
        watcher = self._watchers.get(id)
        if watcher and not watcher.live.on_published(stored):
            watcher.resync()

    def reconnected(self) -> None:
        for index, watcher in enumerate(self._watchers.values()):
            watcher.resync(index * _RESYNC_SPACING_SECONDS)

    def close(self) -> None:
        """End every stream, so that its client reconnects to another replica."""
        self._closed = True
        for watcher in list(self._watchers.values()):
            for stream in watcher.streams:
                stream.close()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._detaching)

    def _count(self, role: Role, opened: int) -> None:
        self._streams_left -= opened
        if role == "spectator":
            self._spectators_left -= opened
        metrics.STREAMS[role].inc(opened)

    def _release(self, stream: Stream) -> None:
        self._count(stream.role, -1)
        watcher = self._watchers[stream.live.id]
        watcher.remove(stream)
        if watcher.is_empty:
            self._watchers.pop(stream.live.id).stop()
        if stream.role == "seat":
            task = asyncio.create_task(_detach(stream))
            self._detaching.add(task)
            task.add_done_callback(self._detaching.discard)


async def _detach(stream: Stream) -> None:
    with contextlib.suppress(ProblemError):  # the seat's presence then expires by itself
        await stream.live.change(partial(detach, stream=stream.name))
