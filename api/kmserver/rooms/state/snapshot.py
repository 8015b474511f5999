"""One stored revision of a room, checked and ready to be shown."""

from typing import NamedTuple, Self

import orjson

from kmcore import GameError
from kmserver import wire
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.codec import decode, encode, unreadable
from kmserver.rooms.state.model import RoomState


class Snapshot(NamedTuple):
    stored: bytes
    room: RoomState
    state: orjson.Fragment  # the game's State, encoded once for all who will see it

    @classmethod
    def of(cls, room: RoomState, board: Board, earlier: Self | None) -> Self:
        return cls(encode(room), room, _state(room, board, earlier))

    @classmethod
    def read(cls, id: str, stored: bytes, board: Board, earlier: Self | None) -> Self:
        room = decode(stored)
        try:
            turn = board.turn(room)
        except GameError as error:
            raise unreadable(f"its game can't be replayed ({error})") from None
        if (room.id, room.turn, room.computer is None) != (id, turn, room.level is None):
            raise unreadable("its parts disagree")
        return cls(stored, room, _state(room, board, earlier))


def _state(room: RoomState, board: Board, earlier: Snapshot | None) -> orjson.Fragment:
    if earlier and _game(earlier.room) == _game(room):
        return earlier.state
    return wire.encode_once(board.state(room))


def _game(room: RoomState) -> tuple[object, ...]:
    return room.moves, room.resigned, room.game, room.options
