"""Looks after a room for as long as this process holds a stream on it."""

import asyncio
import random
from functools import partial

from kmserver.clock import now_ms
from kmserver.problems import as_problem
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules.presence import renew
from kmserver.rooms.state.room import AWAY, Room
from kmserver.rooms.streams.stream import Stream
from kmserver.stores import Store, store_deadline

_LONGEST_SILENCE_MS = 15_000  # after this the room is read again, in case a message was lost
_RETRY_SECONDS = (0.5, 2.0)  # spread out, since all rooms fail at the same time


class RoomWatcher:
    """Renews its streams' presence, and notices when a seat or the room runs out of time."""

    def __init__(self, live: LiveRoom, store: Store) -> None:
        self.live = live
        self.seats: dict[str, Stream] = {}  # the streams that hold a seat, by name
        self.others: set[Stream] = set()
        self.announced: Room | None = None  # the last room for which the others were woken
        self._store = store
        self._started_at = now_ms()
        self._behind = False  # news may have been missed
        self._asleep_until = 0
        self._task = asyncio.create_task(self._run(0))

    def catch_up(self, delay_seconds: float = 0) -> None:
        """Watch and read the room afresh."""
        self._behind = True
        self._restart(delay_seconds)

    def check_alarm(self) -> None:
        """The room has changed, and may now need something sooner."""
        if self._next_duty() < self._asleep_until:
            self._restart(0)

    def stop(self) -> None:
        self._task.cancel()
        self._store.unwatch(self.live.id)

    def _restart(self, delay_seconds: float) -> None:
        self._task.cancel()
        self._asleep_until = 0
        self._task = asyncio.create_task(self._run(delay_seconds))

    async def _run(self, delay_seconds: float) -> None:
        await asyncio.sleep(delay_seconds)
        while True:
            due = 0 if self._behind else self._next_duty()
            if due > now_ms():
                self._asleep_until = due
                await asyncio.sleep((due - now_ms()) / 1000)
                self._asleep_until = 0
                continue
            try:
                await self._tend()
            except Exception as error:
                as_problem(error)  # logs it, if it was unforeseen
                await asyncio.sleep(random.uniform(*_RETRY_SECONDS))

    async def _tend(self) -> None:
        if self._behind:
            async with store_deadline():
                await self._store.watch(self.live.id)
        await self.live.change(partial(renew, streams=self.seats))
        self._behind = False

    def _next_duty(self) -> int:
        duties = [max(self.live.heard_at, self._started_at) + _LONGEST_SILENCE_MS]
        if self.live.snapshot:
            room = self.live.snapshot.room
            duties.append(room.expires_at)
            for seat in room.seats:
                if seat.stream in self.seats:
                    duties.append(seat.present_until - self.live.policy.presence_ms // 2)
                elif seat.present_until != AWAY:
                    duties.append(seat.present_until)
        return min(duties)
