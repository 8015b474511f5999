"""What every game offers, and the part of it that is the same for all."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from kmcore.board import Board
from kmcore.budget import Budget, Cancel
from kmcore.calibration.chance import MODELS, UNFITTED, ChanceModel
from kmcore.calibration.ladder import (
    LADDERS,
    UNCALIBRATED,
    Ladder,
    Skill,
    nearest_level,
)
from kmcore.drawing.picture import Picture
from kmcore.drawing.svg import as_svg
from kmcore.drawing.text import as_text
from kmcore.errors import GameOverError, IllegalMoveError
from kmcore.line import Line
from kmcore.notation import Notation
from kmcore.replay import play_sliced
from kmcore.review import review_sliced
from kmcore.slicing import run_to_end
from kmcore.strength import check_opponent, play_at
from kmcore.values import (
    Choice,
    Event,
    Hint,
    Level,
    Options,
    OptionsT,
    Player,
    Result,
    Review,
    State,
    outcome_for,
)

if TYPE_CHECKING:
    from kmcore.morris.tablebase.reader import Tablebase

DEFAULT_TIME_MS = 1000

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
    # The codes that its hints and results give, each with its meaning.
    hint_reasons: ClassVar[Mapping[str, str]] = {}
    result_reasons: ClassVar[Mapping[str, str]] = {}

    _score_noise: ClassVar[float] = 0  # by which two estimates of one position commonly differ
    _board: Board
    _notation: Notation
    _calibrated_as = ""  # the board whose ladder and chance models this one uses

    def __init__(self, options: OptionsT, *, from_position: bool) -> None:
        """Call this once `_board` and `_notation` are set."""
        self._options = options
        self._start = self.position if from_position else None
        self._steps: list[int] = []
        self.tags: dict[str, str] = {}  # of a record: its players' names, date, event and so on

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.position}>"

    def __str__(self) -> str:
        picture = self._picture()
        return as_text(picture) if picture else repr(self)

    def _repr_svg_(self) -> str | None:
        """For notebooks."""
        picture = self._picture()
        return as_svg(picture) if picture else None

    def __reduce__(self) -> tuple[Any, ...]:
        """So that the copy and pickle modules replay the game, and never share its board."""
        setup = type(self), asdict(self._options), self._start, self.moves
        return _restore, setup, {"tags": dict(self.tags)}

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
    def level_strengths(self) -> dict[Level, int]:
        """The strength that each named level is nearest to, on this board."""
        return dict(self._ladder.levels)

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
        twin = self._at_start()
        twin._push_known(self._steps)
        twin.tags = dict(self.tags)
        return twin

    def best_move(
        self,
        level: Level | None = None,
        *,
        strength: int | None = None,
        time_ms: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
        tablebase: "Tablebase | None" = None,
    ) -> Choice:
        """Choose one step, without making it, at a `level` (hard by default) or a `strength`.

        The search releases the GIL, and stops at the first limit that it meets. With `seed` and
        `nodes`, and time to spare, the answer is always the same. A `tablebase` is used where it
        has the position, and ignored elsewhere.

        A strength from 1 to 19 has its own node limit, no default time limit, and no tablebase.
        """
        check_opponent(level, strength)
        self._check_not_over()
        if strength and strength <= len(self._ladder.skills):
            return play_at(self, self._ladder, strength, time_ms, nodes, seed, cancel)
        level = nearest_level(self._ladder.levels, strength) if strength else level or "hard"
        budget = Budget(DEFAULT_TIME_MS if time_ms is None else time_ms, nodes, seed, cancel)
        if level == "hard":
            with budget.limited():  # a search can end between two polls of its limits
                return self._consulting(tablebase)._search(budget)
        move = self._name(self._step_by_rule(level, budget))
        return Choice(move=move, pv=[move], time_ms=budget.elapsed_ms)

    def hint(
        self,
        top: int = 3,
        *,
        time_ms: float = DEFAULT_TIME_MS,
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
        time_ms: float = DEFAULT_TIME_MS,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
        tablebase: "Tablebase | None" = None,
    ) -> Review:
        """Annotate every step made so far. The limits are for the whole game."""
        return run_to_end(review_sliced(self, time_ms, nodes, seed, cancel, tablebase))

    @abstractmethod
    def _search(self, budget: Budget) -> Choice:
        """The hard level."""

    @abstractmethod
    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        """The easy and medium levels."""

    @abstractmethod
    def _hint(self, budget: Budget, top: int) -> Hint:
        """Rank exactly `top` steps, however little budget there is."""

    def _adapted(self, skill: Skill) -> Skill:
        """The skill for this step."""
        return skill

    def _play_with(self, skill: Skill, budget: Budget) -> Line:
        """A strength below the full one. A game that has no ladder plays the nearest level."""
        raise NotImplementedError

    def _best_lines(self, budget: Budget, top: int) -> list[Line]:
        """Hard's choice, or as in a hint the `top` best steps."""
        lines = []
        for each in self._hint(budget, top).moves:
            outcome = outcome_for(each.score) if each.proven else None
            lines.append(
                Line([*map(self._notation.read, each.pv)], each.score, each.proven, outcome)
            )
        return lines

    def _best_line(self, budget: Budget, avoid: int | None) -> Line:
        """For a review: the best step other than `avoid`, or `avoid` if it has no rival.

        A proof or an outcome must hold for the position, and so may be of any step.
        """
        return self._best_lines(budget, 1)[0]

    def _reason(self, line: Line, best: Line) -> str:
        """What the line's first step is for."""
        moves = self._hint(Budget(0), len(self._board.legal_steps())).moves
        return next(each.reason for each in moves if each.move == self._name(line.steps[0]))

    def _events(self) -> list[Event]:
        """Of the last step. A whole state lists every move, so a long game overrides this."""
        return self.state().events

    def _picture(self) -> Picture | None:
        return None

    def _winning_score(self) -> int:
        """The winner's, in a finished game."""
        return 1

    def _backed_up(self, score: int) -> int:
        """A position's score as that of the step that led to it."""
        return score

    def _look_up(self, budget: Budget, step: int) -> tuple[Line, Line, bool] | None:
        """From a tablebase: `step`, the best one, and whether `step` is perfect, history aside."""
        return None

    def _consulting(self, tablebase: "Tablebase | None") -> Self:
        """This game, or a copy of it whose searches use the tablebase."""
        return self

    @property
    def _ladder(self) -> Ladder:
        return LADDERS.get(self._calibrated_as, UNCALIBRATED)

    @property
    def _chance_model(self) -> ChanceModel:
        return MODELS.get(self._calibrated_as, {}).get(self._stage, UNFITTED)

    @property
    def _stage(self) -> str:
        """The part of the game that the position is in. Each has its own chance model."""
        return ""

    def _why_illegal(self, step: int) -> IllegalMoveError:
        """The cause for which the board of an unfinished game refused `step`."""
        return IllegalMoveError.of("not_allowed_now")

    def _name(self, step: int) -> str:
        return self._notation.write([step])[0]

    def _check_not_over(self) -> None:
        if self.result:
            raise GameOverError.of("game_over")

    def _at_start(self) -> Self:
        game: Self = _restore(type(self), asdict(self._options), self._start, [])
        return game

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
            "tags": dict(self.tags),
        }

    def _turn_numbers(self) -> list[int]:
        """Of each step, and then of the next. Records number turns, and not steps."""
        movers = [*map(self._board.mover, range(len(self._steps))), self._board.turn]
        return list(accumulate(map(operator.ne, movers, movers[1:]), initial=1))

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
