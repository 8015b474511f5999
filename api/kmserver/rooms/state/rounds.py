"""A round, as its record needs it. Earlier ones are archived beside the room and not in it.

So they add nothing to the cost of a move, and a rematch leaves a room readable by older servers.
"""

from typing import Literal, Self

import msgspec
from msgspec import Struct

from kmcore import Result
from kmserver.rooms.state.codec import unreadable
from kmserver.rooms.state.model import Count, RoomState

ROUNDS_KEPT = 20

Series = tuple[Count, Count, Count]
"""Player 1's wins, player 2's, and draws."""

NO_RESULTS: Series = (0, 0, 0)


def add_result(series: Series, result: Result | None) -> Series:
    if result is None or result.reason == "aborted":
        return series
    first, second, draws = series
    return first + (result.winner == 1), second + (result.winner == 2), draws + (not result.winner)


def slot_for(number: int) -> int:
    """The archive is a ring, so that it never has to be trimmed."""
    return number % (ROUNDS_KEPT + 1)


class Round(Struct, frozen=True, kw_only=True):
    format: Literal[1]
    number: Count
    date: Count  # a time on the day that it was played
    names: tuple[str | None, str | None]
    moves: str
    result: Result | None
    series: Series  # this round included

    @classmethod
    def of(cls, room: RoomState, result: Result | None, earlier: Series) -> Self:
        return cls(
            format=1,
            number=room.round,
            date=room.began_at or room.written_at,
            names=(room.seats[0].name, room.seats[1].name),
            moves=room.moves,
            result=result,
            series=add_result(earlier, result),
        )

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        try:
            return msgspec.json.decode(stored, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise unreadable(f"an earlier round is damaged ({error})") from None

    def encode(self) -> bytes:
        return msgspec.json.encode(self)
