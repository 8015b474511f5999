"""Plays the replies that the computer owes, in every room that this process holds."""

import asyncio
import contextlib
import random
from functools import partial
from typing import Any, NamedTuple

from kmcore import Tablebase
from kmserver.ai.job import Search, Searched
from kmserver.ai.player import Opponent, choose
from kmserver.ai.pool import SearchPool
from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.middleware.limits import ConcurrencyLimit
from kmserver.problems import as_problem
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules import reply
from kmserver.rooms.rules.transition import no_change
from kmserver.rooms.state.model import RoomState

_RETRY_SECONDS = (0.25, 1.0)  # jitter, since many are refused at the same time
_STOP_SECONDS = 2


class _Job(NamedTuple):
    inputs: object
    is_ours: bool  # this replica holds the lease
    task: asyncio.Task[None]


class Computer:
    def __init__(
        self, pool: SearchPool, limit: ConcurrencyLimit, tablebase: Tablebase | None
    ) -> None:
        self._pool, self._limit, self._tablebase = pool, limit, tablebase
        self._jobs: dict[str, _Job] = {}

    def on_change(self, live: LiveRoom) -> None:
        """Start, keep or stop the room's one job, to suit the room as it now is."""
        room = live.snapshot.room if live.snapshot and reply.is_owed(live.snapshot.room) else None
        inputs = room and (reply.search_inputs(room), room.search)
        if job := self._jobs.get(live.id):
            if job.inputs == inputs:
                return
            self._jobs.pop(live.id).task.cancel()
        if room:
            is_ours = room.search is not None and room.search.replica == live.policy.replica
            # A room that this replica took over from another has no payer here, so pays itself.
            payer = live.payer or Client("room", live.id, 1)
            task = asyncio.create_task(payer.loop_time.run(self._work, live, room, payer, is_ours))
            self._jobs[live.id] = _Job(inputs, is_ours, task)

    async def stop(self) -> None:
        """Finish the replies that are under way. Any that take too long pass to another replica."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                while ours := [job.task for job in self._jobs.values() if job.is_ours]:
                    await asyncio.wait(ours)
        for job in self._jobs.values():
            job.task.cancel()

    async def _search(self, payer: Client, search: Search[Any], time_ms: float) -> Searched[Any]:
        with self._limit.acquire(payer):
            return await self._pool.run(search, time_ms)

    async def _work(self, live: LiveRoom, room: RoomState, payer: Client, is_ours: bool) -> None:
        """Keep trying. Success changes the room, and `on_change` then ends this job."""
        assert room.level, "a reply is owed only against the computer"
        opponent = Opponent(room.level, room.strength)
        while True:
            await payer.loop_time.turn()
            lease_ms = room.search.until - now_ms() if room.search else 0
            try:
                if is_ours and lease_ms > 0:
                    game = live.board.copy_game(room)
                    run, time_ms = partial(self._search, payer), reply.think_ms(room)
                    choice = await choose(run, game, opponent, time_ms, tablebase=self._tablebase)
                    await live.change(partial(reply.deliver, step=choice.move, searched=room))
                    await asyncio.sleep(0)
                else:
                    await asyncio.sleep(max(0, lease_ms) / 1000)
                    await live.change(no_change)  # any change claims a lease that has run out
            except Exception as error:
                as_problem(error)  # logs it, if it was unforeseen
                await asyncio.sleep(random.uniform(*_RETRY_SECONDS))
