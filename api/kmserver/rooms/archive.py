"""Reads and writes a room's earlier rounds."""

from kmserver.rooms.rules import presence
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.rounds import ROUNDS_KEPT, Round, Series, slot_for
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.stores import Store


def ended_round(old: Snapshot, room: RoomState, board: Board) -> Round | None:
    """The round that the change from `old` to `room` ends, if it is a rematch."""
    if room.round == old.room.round:
        return None
    last = presence.advance_time(old.room, room.written_at)  # a flag may have fallen meanwhile
    assert old.earlier_series is not None
    return Round.of(last, board.state(last).result, old.earlier_series)


async def load_round(store: Store, id: str, number: int) -> Round | None:
    stored = await store.load_archived(id, slot_for(number))
    found = None if stored is None else Round.decode(stored)
    return found if found and found.number == number else None


async def load_series(store: Store, room: RoomState) -> Series:
    """Of the rounds before the present one. A server of the first release archives none."""
    for number in range(room.round - 1, 0, -1)[:ROUNDS_KEPT]:
        if found := await load_round(store, room.id, number):
            return found.series
    return 0, 0, 0
