"""What the game and AI operations take and give.

Codes are plain strings, and unknown fields are passed over, so that a newer server can add both.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

Player = Literal[1, 2]
Options = Mapping[str, Any]
Owner = Literal[0, 1, 2]  # 0 where a position string does not tell
Coordinate = Annotated[int, Meta(ge=0, le=25)]  # a column is named by one letter


def other(player: Player) -> Player:
    return 2 if player == 1 else 1


class Spec(Struct, frozen=True):
    """Which game a call is about: `moves` from `position` or the start, or else a `record`."""

    game: str | None = None
    options: Options | None = None
    position: str | None = None
    moves: Sequence[str] | None = None
    record: str | None = None
    record_number: int | None = None
    tags: dict[str, str] | None = None


class GameInfo(Struct, frozen=True):
    game: str
    title: str
    options: dict[str, Any]
    levels: list[str]
    level_strengths: dict[str, int] = {}


class Result(Struct, frozen=True):
    winner: Player | None
    reason: str


class Event(Struct, frozen=True):
    type: str
    at: list[str]


class PlayedStep(Struct, frozen=True):
    """`turn` is the number that a record gives it, and `events` are the state's right after it."""

    move: str
    player: Player
    turn: int
    events: list[Event]


class History(Struct, frozen=True):
    steps: list[PlayedStep]


class _StateKeywords(Struct, frozen=True, kw_only=True):
    """Fields that an older server does not send."""

    undo_to: tuple[int | None, int | None] = (None, None)
    tags: dict[str, str] = {}


class BaseState(_StateKeywords, frozen=True, tag_field="game"):
    game: ClassVar[str]
    options: dict[str, Any]
    start: str | None
    moves: list[str]
    position: str
    turn: Player | None
    legal: list[str]
    events: list[Event]
    result: Result | None

    @property
    def last_move_start(self) -> int | None:
        """How many steps are left once the last move, whoever made it, is undone."""
        return max((kept for kept in self.undo_to if kept is not None), default=None)

    def spec(self, moves: Sequence[str] | None = None) -> Spec:
        """This game, to ask about; or the one that has other `moves` from the same start."""
        moves = self.moves if moves is None else moves
        return Spec(self.game, self.options, self.start, moves, tags=self.tags or None)


class Choice(Struct, frozen=True):
    move: str
    score: int | None
    proven: bool
    pv: list[str]
    depth: int
    nodes: int
    time_ms: float
    degraded: bool
    win_in: int | None = None
    outcome: str | None = None
    chance: float | None = None


class RankedMove(Struct, frozen=True):
    move: str
    score: int
    proven: bool
    pv: list[str]
    reason: str
    outcome: str | None = None
    chance: float | None = None


class ReviewedStep(Struct, frozen=True):
    move: str
    player: Player
    score: int
    best: str
    loss: int
    proven: bool
    verdict: str
    outcome: str | None = None
    chance: float | None = None
    reason: str | None = None
    best_reason: str | None = None
    pv: list[str] = []
    turn: int | None = None


class ReviewSummary(Struct, frozen=True):
    total_loss: tuple[int, int]
    deciding_step: int | None
    accuracy: tuple[float, float] | None = None


class Review(Struct, frozen=True):
    steps: list[ReviewedStep]
    summary: ReviewSummary
    degraded: bool


# The types that differ by game.


class DotsBoard(Struct, frozen=True):
    dots: dict[str, tuple[Coordinate, Coordinate]]
    edges: list[str]
    boxes: dict[str, list[str]]


class DotsState(BaseState, frozen=True, tag="dots"):
    game: ClassVar[str] = "dots"
    edges: dict[str, Owner]
    boxes: dict[str, Owner]
    scores: tuple[int, int]


class Chain(Struct, frozen=True):
    kind: str
    boxes: list[str]
    open: bool


class Control(Struct, frozen=True):
    """`want` is the parity of the final number of long chains that gives each player control."""

    player: Player | None
    proven: bool
    long_chains: int
    want: tuple[str, str]


class MorrisBoard(Struct, frozen=True):
    nodes: dict[str, tuple[int, int, int]]
    aliases: dict[str, str]
    lines: list[tuple[str, str]]
    mills: list[list[str]]
    squares: list[list[str]]
    faces: dict[str, list[str]]


class MorrisState(BaseState, frozen=True, tag="morris"):
    game: ClassVar[str] = "morris"
    pieces: dict[str, Player]
    in_hand: tuple[int, int]
    on_board: tuple[int, int]
    captures_owed: int
    phase: tuple[str, str]


class Threat(Struct, frozen=True):
    kind: str
    player: Player
    at: Annotated[list[str], Meta(min_length=1)]


class Hint(Struct, frozen=True):
    """The best steps, best first. Dots has `chains` and `control`, and Morris `threats`."""

    moves: list[RankedMove]
    degraded: bool
    chains: list[Chain] = []
    threats: list[Threat] = []
    control: Control | None = None


Board = DotsBoard | MorrisBoard
State = DotsState | MorrisState
BOARD_TYPES: dict[str, type[Board]] = {"dots": DotsBoard, "morris": MorrisBoard}
