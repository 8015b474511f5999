"""One room's streams in this process."""

import asyncio
import random
from functools import partial

from kmserver.clock import now_ms
from kmserver.problems import as_problem
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules import clocks
from kmserver.rooms.rules.presence import renew
from kmserver.rooms.rules.transition import visible_fields
from kmserver.rooms.state.model import AWAY
from kmserver.rooms.streams.pacer import Pacer
from kmserver.rooms.streams.stream import Stream
from kmserver.stores import Store, store_deadline

_LONGEST_SILENCE_MS = 15_000  # after this the room is read again, in case a message was lost
_RETRY_SECONDS = (0.5, 2.0)  # jitter, since all rooms fail at the same time


class RoomWatcher:
    """Wakes the streams when the room changes.

    Its timer renews their seats' presence, and reads the room when a seat, a clock or the room
    runs out. The read does the rest: a timer that is lost changes no result.
    """

    def __init__(self, live: LiveRoom, store: Store, pacer: Pacer) -> None:
        self.live = live
        self._store, self._pacer = store, pacer
        self._seats: dict[str, Stream] = {}  # the streams that hold a seat, by name
        self._others: set[Stream] = set()
        self._announced: object = None  # what was visible when the others were last woken
        self._started_at = now_ms()
        self._must_resubscribe = False
        self._timer_at = 0
        self._task = asyncio.create_task(self._run(0))
        live.observers.append(self._on_change)

    @property
    def streams(self) -> list[Stream]:
        return [*self._seats.values(), *self._others]

    @property
    def is_empty(self) -> bool:
        return not (self._seats or self._others)

    def add(self, stream: Stream) -> None:
        if stream.role == "seat":
            self._seats[stream.name] = stream
        else:
            self._others.add(stream)

    def remove(self, stream: Stream) -> None:
        self._seats.pop(stream.name, None)
        self._others.discard(stream)

    def resync(self, delay_seconds: float = 0) -> None:
        """Subscribe and read the room afresh, since a change may have been missed."""
        self._must_resubscribe = True
        self._restart(delay_seconds)

    def stop(self) -> None:
        self.live.observers.remove(self._on_change)
        self._task.cancel()
        self._store.unwatch(self.live.id)

    def _on_change(self, live: LiveRoom) -> None:
        if self._next_deadline() < self._timer_at:
            self._restart(0)
        for stream in self._seats.values():
            stream.wake()
        room = live.snapshot.room if live.snapshot and not live.snapshot.room.is_cancelled else None
        before, self._announced = self._announced, room and (room.seq, visible_fields(room))
        # Most reads and many writes change nothing that shows, and must not cost a fan-out.
        if room and before == self._announced:
            return
        for stream in self._others:
            if stream.role == "poll":
                stream.wake()
            else:
                self._pacer.call_soon(stream.wake)

    def _restart(self, delay_seconds: float) -> None:
        self._task.cancel()
        self._timer_at = 0
        self._task = asyncio.create_task(self._run(delay_seconds))

    async def _run(self, delay_seconds: float) -> None:
        await asyncio.sleep(delay_seconds)
        while True:
            due = 0 if self._must_resubscribe else self._next_deadline()
            if due > now_ms():
                self._timer_at = due
                await asyncio.sleep((due - now_ms()) / 1000)
                self._timer_at = 0
                continue
            try:
                await self._refresh()
            except Exception as error:
                as_problem(error)  # logs it, if it was unforeseen
                await asyncio.sleep(random.uniform(*_RETRY_SECONDS))

    async def _refresh(self) -> None:
        if self._must_resubscribe:
            async with store_deadline():
                await self._store.watch(self.live.id)
        await self.live.change(partial(renew, streams=self._seats))
        self._must_resubscribe = False

    def _next_deadline(self) -> int:
        deadlines = [max(self.live.updated_at, self._started_at) + _LONGEST_SILENCE_MS]
        if self.live.snapshot:
            room = self.live.snapshot.room
            deadlines += room.expires_at, clocks.flag_at(room) or room.expires_at
            for seat in room.seats:
                if seat.stream in self._seats:
                    deadlines.append(seat.present_until - self.live.policy.presence_ms // 2)
                elif seat.present_until != AWAY:
                    deadlines.append(seat.present_until)
        return min(deadlines)
