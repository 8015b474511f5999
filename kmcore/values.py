"""The small values that both games hand out."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

Player = Literal[1, 2]
Level = Literal["easy", "medium", "hard"]
Verdict = Literal["best", "inaccuracy", "mistake", "blunder"]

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


class RankedMove(Struct, frozen=True, kw_only=True):
    """One step of a hint. `reason` is a code that says what the step is for."""

    move: str
    score: int
    proven: bool
    pv: list[str]
    reason: str


class Hint(Struct, frozen=True):
    """The best steps, best first. Each game adds what it sees on the board."""

    moves: list[RankedMove]


class ReviewedStep(Struct, frozen=True, kw_only=True):
    """`score` is the player's after `move`, and `loss` is how much more `best` would have had."""

    move: str
    player: Player
    score: int
    best: str
    loss: int
    proven: bool
    verdict: Verdict


class ReviewSummary(Struct, frozen=True):
    """Each player's losses, and the number of the blunder that settled the outcome, if any."""

    total_loss: list[int]
    deciding_step: int | None


class Review(Struct, frozen=True):
    """A verdict on every step of a game."""

    steps: list[ReviewedStep]
    summary: ReviewSummary
