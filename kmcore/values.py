"""The small values that both games hand out."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

Player = Literal[1, 2]
Level = Literal["easy", "medium", "hard"]

OptionsT = TypeVar("OptionsT", bound=Struct)


class Result(Struct, frozen=True):
    """How a game ended. `winner` is null in a draw."""

    winner: Player | None
    reason: str


class Event(Struct, frozen=True):
    """Something that a step completed or captured, and the box or nodes where it did."""

    type: Literal["box", "mill", "square", "capture", "ko"]
    at: list[str]


class State(Struct, Generic[OptionsT], frozen=True):
    """All that a client needs to draw a game. Each game adds its own fields."""

    game: str
    options: OptionsT
    start: str | None
    moves: list[str]
    position: str
    turn: Player | None
    legal: list[str]
    events: list[Event]
    result: Result | None


class Choice(Struct, frozen=True, kw_only=True):
    """One step, chosen by the computer.

    `score` is for the player to move: the final margin in boxes in dots, hundredths of a piece
    in Morris, and null where the level does not search. `proven` means that the score is exact
    and the move attains it. `win_in` counts the steps to a forced end in Morris, and is negative
    for the side that loses.
    """

    move: str
    score: int | None = None
    win_in: int | None = None
    proven: bool = False
    pv: list[str]
    depth: int = 0
    nodes: int = 0
    time_ms: float
