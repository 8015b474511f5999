"""One stored revision of a room, checked and ready to be shown."""

from typing import NamedTuple, Self

import orjson

from kmcore import GameError, Result
from kmserver import wire
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.codec import decode, encode, unreadable
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.rounds import NO_RESULTS, Series


class Snapshot(NamedTuple):
    stored: bytes
    room: RoomState
    state: orjson.Fragment  # the game's State, encoded once for all who will see it
    result: Result | None
    earlier_series: Series | None  # of the rounds before this one; None until the archive is read

    @classmethod
    def of(cls, room: RoomState, board: Board, earlier: Self | None) -> Self:
        return cls._complete(encode(room), room, board, earlier)

    @classmethod
    def read(cls, id: str, stored: bytes, board: Board, earlier: Self | None) -> Self:
        room = decode(stored)
        try:
            snapshot = cls._complete(stored, room, board, earlier)
            is_same_game = earlier and earlier.state is snapshot.state
            turn = earlier.room.turn if earlier and is_same_game else board.turn(room)
        except GameError as error:
            raise unreadable(f"its game can't be replayed ({error})") from None
        if (room.id, room.turn) != (id, turn) or not _is_consistent(room):
            raise unreadable("its parts disagree")
        return snapshot

    @classmethod
    def _complete(cls, stored: bytes, room: RoomState, board: Board, earlier: Self | None) -> Self:
        series = NO_RESULTS if room.round == 1 else None
        if earlier and earlier.room.round == room.round:
            series = earlier.earlier_series
        if earlier and _game(earlier.room) == _game(room):
            return cls(stored, room, earlier.state, earlier.result, series)
        state = board.state(room)
        return cls(stored, room, wire.encode_once(state), state.result, series)


def _is_consistent(room: RoomState) -> bool:
    if room.clock is None and (room.listed_at or room.seats[0].turns or room.seats[1].turns):
        return False
    if room.start and not f"{room.moves} ".startswith(f"{room.start.moves} ".lstrip()):
        return False
    if room.ending and (room.resigned or room.turn is None):
        return False
    if room.strength and not room.level:
        return False
    return (room.computer is None) == (room.level is None)


def _game(room: RoomState) -> tuple[object, ...]:
    return room.moves, room.resigned, room.ending, room.game, room.options, room.start
