"""What the game and AI operations take and give, whatever the game.

Codes are plain strings, and unknown fields are passed over, so that a newer server can add both.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

Player = Literal[1, 2]
Options = Mapping[str, Any]


class Spec(Struct, frozen=True):
    """Which game a call is about: `moves` from `position` or the start, or else a `record`."""

    game: str | None = None
    options: Options | None = None
    position: str | None = None
    moves: Sequence[str] | None = None
    record: str | None = None


class GameInfo(Struct, frozen=True):
    game: str
    title: str
    options: dict[str, Any]
    levels: list[str]


class Result(Struct, frozen=True):
    winner: Player | None
    reason: str


class Event(Struct, frozen=True):
    type: str
    at: list[str]


class _StateKeywords(Struct, frozen=True, kw_only=True):
    """Fields that an older server does not send."""

    undo_to: tuple[int | None, int | None] = (None, None)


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
        return Spec(self.game, self.options, self.start, self.moves if moves is None else moves)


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


class RankedMove(Struct, frozen=True):
    move: str
    score: int
    proven: bool
    pv: list[str]
    reason: str


class ReviewedStep(Struct, frozen=True):
    move: str
    player: Player
    score: int
    best: str
    loss: int
    proven: bool
    verdict: str


class ReviewSummary(Struct, frozen=True):
    total_loss: tuple[int, int]
    deciding_step: int | None


class Review(Struct, frozen=True):
    steps: list[ReviewedStep]
    summary: ReviewSummary
    degraded: bool
