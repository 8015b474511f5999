"""What every game offers, and the part of it that is the same for all."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import asdict

from kmcore.board import Board
from kmcore.budget import Budget, Cancel
from kmcore.errors import GameOverError
from kmcore.notation import Notation
from kmcore.replay import play_sliced
from kmcore.review import Scale, Scored, review_sliced
from kmcore.slicing import run_to_end
from kmcore.values import (
    Choice,
    Hint,
    Level,
    Options,
    OptionsT,
    Outcome,
    Player,
    Result,
    Review,
    State,
    outcome_for,
)

if TYPE_CHECKING:
    from kmcore.morris.tablebase.reader import Tablebase

LEVELS: tuple[Level, ...] = get_args(Level)

_GameT = TypeVar("_GameT", bound="Game[Any]")


class Game(ABC, Generic[OptionsT]):
    """A game in progress. Separate games may be used from separate threads.

    A subclass's constructor takes its options and `position`, all as keywords.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[type[State[Any]]]
    layout_type: ClassVar[type[Struct]]
    hint_type: ClassVar[type[Hint]] = Hint

    _scale: ClassVar[Scale] = Scale(decisive=1, mistake=1)
    _board: Board
    _notation: Notation

    def __init__(self, options: OptionsT, *, from_position: bool) -> None:
        """Call this once `_board` and `_notation` are set."""
        self._options = options
        self._start = self.position if from_position else None
        self._steps: list[int] = []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.position}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """So that the copy and pickle modules replay the game, and never share its board."""
        return _restore, (type(self), asdict(self._options), self._start, self.moves)

    @property
    def options(self) -> OptionsT:
        return self._options

    @property
    def start(self) -> str | None:
        """The position that the game began from, or None if it was given none."""
        return self._start

    @property
    def moves(self) -> list[str]:
        """The steps made so far."""
        return self._notation.write(self._steps)

    @property
    def turn(self) -> Player | None:
        """The player to move, or None once the game is over."""
        return None if self.result else self._board.turn

    @property
    def legal_moves(self) -> list[str]:
        return self._notation.write(self._board.legal_steps())

    @property
    def in_book(self) -> bool:
        """Whether an opening book gives the hard level's move and hints, in next to no time."""
        return False

    @property
    @abstractmethod
    def position(self) -> str: ...

    @property
    @abstractmethod
    def result(self) -> Result | None: ...

    @abstractmethod
    def state(self) -> State[OptionsT]: ...

    @abstractmethod
    def layout(self) -> Struct:
        """The board's geometry, for drawing it."""

    def push(self, move: str) -> None:
        """Make one step, with any captures joined to it: all of them, or none on an error."""
        step = self._notation.steps.get(str(move))
        if step is not None and self._board.push(step):
            self._steps.append(step)
        else:
            self.play([move])

    def play(self, moves: str | Iterable[str]) -> None:
        """Make a list of moves, or those in one text: all of them, or none on an error."""
        run_to_end(play_sliced(self, moves))

    def pop(self) -> str:
        """Take back the last step and return it. A capture is a step of its own."""
        if not self._steps:
            raise IndexError("there is no step to take back")
        self._board.pop()
        return self._name(self._steps.pop())

    def copy(self) -> Self:
        """An independent game with the same start and history."""
        twin: Self = _restore(type(self), asdict(self._options), self._start, [])
        twin._push_known(self._steps)
        return twin

    def best_move(
        self,
        level: Level = "hard",
        *,
        time_ms: float = 1000,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
        tablebase: "Tablebase | None" = None,
    ) -> Choice:
        """Choose one step, without making it.

        The search releases the GIL, and stops at the first limit that it meets. With `seed` and
        `nodes`, and time to spare, the answer is always the same. A `tablebase` is used where it
        has the position, and ignored elsewhere.
        """
        if level not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
        self._check_not_over()
        budget = Budget(time_ms, nodes, seed, cancel)
        if level == "hard":
            with budget.limited():  # a search can end between two polls of its limits
                return self._consulting(tablebase)._search(budget)
        move = self._name(self._step_by_rule(level, budget))
        return Choice(move=move, pv=[move], time_ms=budget.elapsed_ms)

    def hint(
        self,
        top: int = 3,
        *,
        time_ms: float = 1000,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
        tablebase: "Tablebase | None" = None,
    ) -> Hint:
        """The `top` best steps with a reason for each, under the same limits as `best_move`."""
        if operator.index(top) < 1:
            raise ValueError(f"top must be 1 or more, not {top}")
        self._check_not_over()
        budget = Budget(time_ms, nodes, seed, cancel)
        top = min(top, len(self._board.legal_steps()))
        with budget.limited():
            return self._consulting(tablebase)._hint(budget, top)

    def review(
        self,
        *,
        time_ms: float = 1000,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
        tablebase: "Tablebase | None" = None,
    ) -> Review:
        """Annotate every step made so far. The limits are for the whole game."""
        return run_to_end(review_sliced(self, Budget(time_ms, nodes, seed, cancel), tablebase))

    @abstractmethod
    def _search(self, budget: Budget) -> Choice:
        """The hard level."""

    @abstractmethod
    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        """The easy and medium levels."""

    @abstractmethod
    def _hint(self, budget: Budget, top: int) -> Hint:
        """Rank exactly `top` steps, however little budget there is."""

    @abstractmethod
    def _compare(self, budget: Budget, step: int) -> tuple[Scored, Scored]:
        """Score the best step and the legal `step` alike, however little budget there is."""

    def _consulting(self, tablebase: "Tablebase | None") -> Self:
        """This game, or a copy of it whose searches use the tablebase."""
        return self

    def _outcome_of(self, line: Scored) -> Outcome | None:
        return outcome_for(line.score) if line.proven else None

    def _keeps_value(self, played: Scored) -> bool:
        """Whether a tablebase shows that the step is perfect, the game's history aside."""
        return False

    def _why_illegal(self, step: int) -> str:
        """The cause for which the board of an unfinished game refused `step`."""
        return "the rules don't allow it now"

    def _name(self, step: int) -> str:
        return self._notation.write([step])[0]

    def _check_not_over(self) -> None:
        if self.result:
            raise GameOverError("the game is over")

    def _push_known(self, steps: list[int]) -> None:
        """Make steps that a game with the same history has already accepted."""
        for step in steps:
            self._board.push(step)
        self._steps += steps

    def _common_state(self) -> dict[str, Any]:
        """The fields of `State` that need no knowledge of the game."""
        result = self.result
        return {
            "game": self.name,
            "options": self._options,
            "start": self._start,
            "moves": self.moves,
            "position": self.position,
            "turn": None if result else self._board.turn,
            "legal": self.legal_moves,
            "result": result,
            "undo_to": self._undo_points(),
        }

    def _undo_points(self) -> list[int | None]:
        """The undo rule: each player goes back to just before the start of their last move.

        The scan ends within two turns, however long the game is.
        """
        points: list[int | None] = [None, None]
        for index in range(len(self._steps) - 1, -1, -1):
            # A game from a position may begin in the middle of a move.
            if index and self._notation.continues_move(self._steps[index]):
                continue
            side = self._board.mover(index) - 1
            if points[side] is None:
                points[side] = index
                if points[1 - side] is not None:
                    break
        return points


def _restore(
    create: Callable[..., _GameT], options: dict[str, Any], start: str | None, moves: list[str]
) -> _GameT:
    game = create(**options, position=start)
    game.play(moves)
    return game
