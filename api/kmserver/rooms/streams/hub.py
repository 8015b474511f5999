"""All the streams that this process holds."""

import asyncio
import contextlib
from functools import partial
from itertools import islice

from kmserver.problems import ProblemError, shutting_down
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules.presence import detach
from kmserver.rooms.rules.transition import visible_fields
from kmserver.rooms.streams.stream import Role, Stream
from kmserver.rooms.streams.watcher import RoomWatcher
from kmserver.stores import Store
from kmserver.telemetry import metrics

_SPECTATORS_AT_A_TIME = 32  # woken in one turn of the event loop, so that seats get theirs
_CATCH_UP_SPACING_SECONDS = 0.0005  # about the cost of reading one room


class StreamHub:
    def __init__(self, store: Store, max_streams: int, max_spectators: int) -> None:
        self._store = store
        self._places = max_streams
        self._spectator_places = max_spectators
        self._watchers: dict[str, RoomWatcher] = {}
        self._spectators_due: dict[Stream, None] = {}  # in order, each once
        self._farewells: set[asyncio.Task[None]] = set()
        self._dismissed = False

    def admit(self, live: LiveRoom, role: Role) -> Stream:
        if self._dismissed:
            raise shutting_down()
        if not self._places:
            raise ProblemError("overloaded", "this server has no room for more streams")
        if role == "spectator" and not self._spectator_places:
            raise ProblemError("overloaded", "this server has no room for more spectators")
        self._count(role, 1)
        if live.id not in self._watchers:
            self._watchers[live.id] = RoomWatcher(live, self._store)
        watcher, stream = self._watchers[live.id], Stream(live, role)
        stream.when_closed(partial(self._release, stream))
        if role == "seat":
            watcher.seats[stream.name] = stream
        else:
            watcher.others.add(stream)
        return stream

    def wake(self, live: LiveRoom) -> None:
        """Have the room's streams look at it: those of seats at once, spectators in turn."""
        if not (watcher := self._watchers.get(live.id)):
            return
        watcher.check_alarm()
        for stream in watcher.seats.values():
            stream.wake()
        room = live.snapshot.room if live.snapshot else None
        before, watcher.announced = watcher.announced, room
        # Most reads and many writes change nothing that shows, and must not rouse a crowd.
        if (
            before
            and room
            and before.seq == room.seq
            and visible_fields(before) == visible_fields(room)
        ):
            return
        for stream in watcher.others:
            if stream.role == "poll":
                stream.wake()
                continue
            if not self._spectators_due:
                asyncio.get_running_loop().call_soon(self._wake_some_spectators)
            self._spectators_due[stream] = None

    def published(self, id: str, stored: bytes) -> None:
        watcher = self._watchers.get(id)
        if watcher and not watcher.live.hear(stored):
            watcher.catch_up()

    def reconnected(self) -> None:
        for place, watcher in enumerate(self._watchers.values()):
            watcher.catch_up(place * _CATCH_UP_SPACING_SECONDS)

    def dismiss(self) -> None:
        """End every stream, so that its client reconnects to another replica."""
        self._dismissed = True
        for watcher in list(self._watchers.values()):
            for stream in [*watcher.seats.values(), *watcher.others]:
                stream.close()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._farewells)

    def _wake_some_spectators(self) -> None:
        for stream in list(islice(self._spectators_due, _SPECTATORS_AT_A_TIME)):
            del self._spectators_due[stream]
            stream.wake()
        if self._spectators_due:
            asyncio.get_running_loop().call_soon(self._wake_some_spectators)

    def _count(self, role: Role, opened: int) -> None:
        self._places -= opened
        if role == "spectator":
            self._spectator_places -= opened
        metrics.STREAMS[role].inc(opened)

    def _release(self, stream: Stream) -> None:
        self._count(stream.role, -1)
        live = stream.live
        watcher = self._watchers[live.id]
        watcher.seats.pop(stream.name, None)
        watcher.others.discard(stream)
        if not watcher.seats and not watcher.others:
            self._watchers.pop(live.id).stop()
        if stream.role == "seat":
            farewell = asyncio.create_task(_disconnect(stream))
            self._farewells.add(farewell)
            farewell.add_done_callback(self._farewells.discard)


async def _disconnect(stream: Stream) -> None:
    with contextlib.suppress(ProblemError):  # the seat's presence then runs out by itself
        await stream.live.change(partial(detach, stream=stream.name))
