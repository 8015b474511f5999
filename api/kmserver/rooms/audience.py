"""All the streams that this process holds."""

import asyncio
import contextlib
from functools import partial
from itertools import islice

from kmserver import metrics
from kmserver.problems import ProblemError, shutting_down
from kmserver.rooms.keeper import Keeper
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules.presence import detach
from kmserver.rooms.rules.transition import outward
from kmserver.rooms.stream import Role, Stream
from kmserver.stores import Store

_SPECTATORS_AT_A_TIME = 32  # woken in one turn of the event loop, so that seats get theirs
_CATCH_UP_SPACING_SECONDS = 0.0005  # about the cost of reading one room


class Audience:
    def __init__(self, store: Store, max_streams: int, max_spectators: int) -> None:
        self._store = store
        self._places = max_streams
        self._spectator_places = max_spectators
        self._keepers: dict[str, Keeper] = {}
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
        if live.id not in self._keepers:
            self._keepers[live.id] = Keeper(live, self._store)
        keeper, stream = self._keepers[live.id], Stream(live, role)
        stream.when_closed(partial(self._release, stream))
        if role == "seat":
            keeper.seats[stream.name] = stream
        else:
            keeper.others.add(stream)
        return stream

    def wake(self, live: LiveRoom) -> None:
        """Have the room's streams look at it: those of seats at once, spectators in turn."""
        if not (keeper := self._keepers.get(live.id)):
            return
        keeper.check_alarm()
        for stream in keeper.seats.values():
            stream.wake()
        room = live.snapshot.room if live.snapshot else None
        before, keeper.announced = keeper.announced, room
        # Most reads and many writes change nothing that shows, and must not rouse a crowd.
        if before and room and before.seq == room.seq and outward(before) == outward(room):
            return
        for stream in keeper.others:
            if stream.role == "poll":
                stream.wake()
                continue
            if not self._spectators_due:
                asyncio.get_running_loop().call_soon(self._wake_some_spectators)
            self._spectators_due[stream] = None

    def published(self, id: str, stored: bytes) -> None:
        keeper = self._keepers.get(id)
        if keeper and not keeper.live.hear(stored):
            keeper.catch_up()

    def reconnected(self) -> None:
        for place, keeper in enumerate(self._keepers.values()):
            keeper.catch_up(place * _CATCH_UP_SPACING_SECONDS)

    def dismiss(self) -> None:
        """End every stream, so that its client reconnects to another replica."""
        self._dismissed = True
        for keeper in list(self._keepers.values()):
            for stream in [*keeper.seats.values(), *keeper.others]:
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
        keeper = self._keepers[live.id]
        keeper.seats.pop(stream.name, None)
        keeper.others.discard(stream)
        if not keeper.seats and not keeper.others:
            self._keepers.pop(live.id).stop()
        if stream.role == "seat":
            farewell = asyncio.create_task(_disconnect(stream))
            self._farewells.add(farewell)
            farewell.add_done_callback(self._farewells.discard)


async def _disconnect(stream: Stream) -> None:
    with contextlib.suppress(ProblemError):  # the seat's presence then runs out by itself
        await stream.live.change(partial(detach, stream=stream.name))
