"""The small values that every game hands out."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

Player = Literal[1, 2]
Level = Literal["easy", "medium", "hard"]
Verdict = Literal["best", "inaccuracy", "mistake", "blunder"]
Outcome = Literal["win", "draw", "loss"]

_UNDO_TO = (
    "For players 1 and 2, how many of `moves` are left once their last move is undone: "
    "null if they have none to undo."
)
_TAGS = "What a record says about the game: its event, date, players' names and so on."
_OUTCOME = "How the game ends for the mover after this step, with best play; null if not known."
_CHANCE = (
    "The mover's expected result after this step, from 0 (loses) to 1 (wins). It is 0 or 1 only "
    "where that is the known `outcome`, and null where the level does not search."
)
_TURN = "The number of the step's turn, which is the one that a record gives it."
_ACCURACY = "For players 1 and 2, from 0 to 100: how little of their chances they gave up."

_KnownOutcome = Annotated[Outcome | None, Meta(description=_OUTCOME)]
_Chance = Annotated[float | None, Meta(description=_CHANCE)]


def outcome_for(exact_score: int) -> Outcome:
    return "win" if exact_score > 0 else "loss" if exact_score < 0 else "draw"


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's options. Each is a plain field with a default."""


OptionsT = TypeVar("OptionsT", bound=Options)


class Result(Struct, frozen=True):
    """How a game ended. `winner` is null in a draw."""

    winner: Player | None
    reason: str


class Event(Struct, frozen=True):
    """Something that a step completed or captured, and where on the board it did."""

    type: str
    at: list[str]


class _StateKeywords(Struct, frozen=True, kw_only=True):
    """Fields that leave the positional arguments of each game's state as they are."""

    undo_to: Annotated[list[int | None], Meta(description=_UNDO_TO)] = field(
        default_factory=lambda: [None, None]
    )
    tags: Annotated[dict[str, str], Meta(description=_TAGS)] = {}


class State(_StateKeywords, Generic[OptionsT], frozen=True):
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

    def ended_by(self, result: Result) -> Self:
        """This state with a result from off the board, such as resigning. It can't be undone."""
        return replace(self, turn=None, legal=[], result=result, undo_to=[None, None])


class PlayedStep(Struct, frozen=True):
    """A step that was made, with the `events` that the state had right after it."""

    move: str
    player: Player
    turn: Annotated[int, Meta(description=_TURN)]
    events: list[Event]


class History(Struct, frozen=True):
    """What happened at each step of a game."""

    steps: list[PlayedStep]


class Choice(Struct, frozen=True, kw_only=True):
    """One step, chosen by the computer.

    `score` is for the player to move, in the game's own unit, and null where the level does not
    search. `proven` means that the score is exact and the move attains it. `win_in`, in a game
    that has it, counts the steps to a forced end, and is negative for the side that loses.
    """

    move: str
    score: int | None = None
    win_in: int | None = None
    proven: bool = False
    outcome: _KnownOutcome = None
    chance: _Chance = None
    pv: list[str]
    depth: int = 0
    nodes: int = 0
    time_ms: float


class RankedMove(Struct, frozen=True, kw_only=True):
    """One step of a hint. `reason` is a code that says what the step is for."""

    move: str
    score: int
    proven: bool
    outcome: _KnownOutcome = None
    chance: _Chance = None
    pv: list[str]
    reason: str


class Hint(Struct, frozen=True):
    """The best steps, best first. Each game adds what it sees on the board."""

    moves: list[RankedMove]


class ReviewedStep(Struct, frozen=True, kw_only=True):
    """`score` is the player's after `move`, and `loss` is how much more `best` would have had.

    `reason` and `best_reason` are as in hints. `pv` is the line that was missed: it begins with
    `best`, and is empty if the verdict is `best`. Unless `proven`, all this is an estimate.
    """

    move: str
    player: Player
    score: int
    best: str
    loss: int
    proven: bool
    outcome: _KnownOutcome = None
    verdict: Verdict
    chance: _Chance = None
    reason: str = ""
    best_reason: str = ""
    pv: list[str] = []
    turn: Annotated[int, Meta(description=_TURN)] = 0


class ReviewSummary(Struct, frozen=True):
    """Each player's losses, and the number of the blunder that settled the outcome, if any."""

    total_loss: list[int]
    deciding_step: int | None
    accuracy: Annotated[list[float], Meta(description=_ACCURACY)] = []


class Review(Struct, frozen=True):
    """A verdict on every step of a game."""

    steps: list[ReviewedStep]
    summary: ReviewSummary
