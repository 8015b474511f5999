"""Rooms in the store, with what goes along with a write: the archive, the lobby and the counts."""

from typing import NamedTuple, Self

from kmserver.rooms.lobby.indexer import Indexer
from kmserver.rooms.rules import clocks
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.rounds import NO_RESULTS, ROUNDS_KEPT, Round, slot_for
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.stores import CasResult, Store
from kmserver.telemetry import metrics


class Write(NamedTuple):
    old: Snapshot | None
    new: Snapshot
    ended: Round | None = None  # by a rematch

    @classmethod
    def of(cls, old: Snapshot | None, room: RoomState, board: Board) -> Self:
        new = Snapshot.of(room, board, old)
        if not old or old.room.round == room.round:
            return cls(old, new)
        ending = clocks.charge(old.room, room.written_at).ending  # a flag may have fallen since
        result = ending.result if ending else old.result
        ended = Round.of(old.room, result, old.earlier_series or NO_RESULTS)
        return cls(old, new._replace(earlier_series=ended.series), ended)


class Repository:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.indexer = Indexer(store)

    async def load(self, id: str) -> bytes | None:
        return await self._store.load(id)

    async def load_round(self, id: str, number: int) -> Round | None:
        stored = await self._store.load_archived(id, slot_for(number))
        found = None if stored is None else Round.decode(stored)
        return found if found and found.number == number else None

    async def with_series(self, snapshot: Snapshot) -> Snapshot:
        """The latest archived round has it. A server of the first release archives none."""
        if snapshot.earlier_series is not None:
            return snapshot
        for number in range(snapshot.room.round - 1, 0, -1)[:ROUNDS_KEPT]:
            if found := await self.load_round(snapshot.room.id, number):
                return snapshot._replace(earlier_series=found.series)
        return snapshot._replace(earlier_series=NO_RESULTS)

    async def compare_and_set(self, write: Write) -> CasResult:
        """It is for whoever makes a new room to list it in the lobby."""
        old, new, ended = write
        room = new.room
        archive = {slot_for(ended.number): ended.encode()} if ended else {}
        lifetime_ms = max(1, room.expires_at - room.written_at)
        outcome = await self._store.compare_and_set(
            room.id,
            old and old.stored,
            new.stored,
            lifetime_ms,
            archive if room.round > 1 else None,
        )
        if outcome.done and old:
            self.indexer.on_write(old.room, room)
            # Only the replica whose write succeeded counts, so sums over replicas are right.
            if not old.result and (result := ended.result if ended else new.result):
                metrics.GAMES_ENDED.labels(room.game, result.reason).inc()
        return outcome
