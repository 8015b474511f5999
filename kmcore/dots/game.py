"""Dots and boxes behind the Game interface."""

from typing import ClassVar

from kmcore.answers import choice_of, ranked_moves
from kmcore.budget import Budget
from kmcore.calibration.ladder import Skill
from kmcore.dots.explain.chains import find_chains
from kmcore.dots.explain.control import describe_control
from kmcore.dots.explain.reasons import REASONS, reason_for
from kmcore.dots.levels import easy_step, line_with, medium_step, share_free
from kmcore.dots.notation import DotsNotation, notation_for
from kmcore.dots.openings import opening_edges
from kmcore.dots.picture import picture_of
from kmcore.dots.rules.board import Board, bit_indices
from kmcore.dots.search.analysis import Analysis, is_in_book
from kmcore.dots.values import (
    DEFAULT_SIDE,
    Chain,
    DotsHint,
    DotsLayout,
    DotsOptions,
    DotsState,
    Opening,
)
from kmcore.drawing.picture import Picture
from kmcore.errors import IllegalMoveError, InvalidPositionError
from kmcore.game import Game
from kmcore.line import Line
from kmcore.options import read_options
from kmcore.values import Choice, Event, Level, Result

# The boards that have been calibrated, each after the most boxes for which it stands.
_CALIBRATED = (19, "dots-4x4"), (35, "dots-5x5"), (49, "dots-7x7")


class Dots(Game[DotsOptions]):
    """A game of dots and boxes on `rows` by `cols` boxes."""

    name = "dots"
    title = "Dots and boxes"
    options_type = DotsOptions
    state_type = DotsState
    layout_type = DotsLayout
    hint_type = DotsHint
    hint_reasons = REASONS
    result_reasons: ClassVar = {"all_boxes": "Every box is closed."}

    _score_noise = 0.5
    _board: Board
    _notation: DotsNotation

    def __init__(
        self,
        rows: int = DEFAULT_SIDE,
        cols: int = DEFAULT_SIDE,
        opening: Opening = "empty",
        position: str | None = None,
    ) -> None:
        options = read_options(DotsOptions, {"rows": rows, "cols": cols, "opening": opening})
        self._notation = notation_for(options.rows, options.cols)
        boxes = options.rows * options.cols
        self._calibrated_as = next(name for most, name in _CALIBRATED if boxes <= most)
        drawn = opening_edges(options.rows, options.cols, options.opening)
        if position is None:
            self._board = Board(options.rows, options.cols, drawn)
        else:
            self._board = self._notation.read_position(position)
            if missing := self._notation.write(bit_indices(drawn & self._board.free)):
                raise InvalidPositionError.of("opening_not_drawn", opening=opening, edge=missing[0])
        super().__init__(options, from_position=position is not None)

    @property
    def position(self) -> str:
        return f"{self._board.marks} {self._board.turn}"

    @property
    def scores(self) -> list[int]:
        """The boxes of players 1 and 2."""
        return [boxes.bit_count() for boxes in self._board.owned_by]

    @property
    def in_book(self) -> bool:
        return is_in_book(self._board)

    @property
    def result(self) -> Result | None:
        if self._board.free:
            return None
        first, second = self.scores
        return Result(None if first == second else 1 if first > second else 2, "all_boxes")

    def state(self) -> DotsState:
        return DotsState(
            **self._common_state(),
            events=self._events(),
            edges=self._notation.edge_owners(self._board),
            boxes=self._notation.box_owners(self._board),
            scores=self.scores,
        )

    def layout(self) -> DotsLayout:
        return self._notation.layout()

    def _events(self) -> list[Event]:
        return [Event("box", [box]) for box in self._notation.write_boxes(self._board.just_closed)]

    @property
    def _stage(self) -> str:
        """Chains take shape at about half of the edges."""
        free = share_free(self._board)
        return "opening" if free > 0.8 else "middle" if free > 0.6 else "ending"

    def _search(self, budget: Budget) -> Choice:
        return choice_of(self, Analysis(self._board, budget).choose(), budget)

    def _play_with(self, skill: Skill, budget: Budget) -> Line:
        return line_with(skill, self._board, budget)

    def _hint(self, budget: Budget, top: int) -> DotsHint:
        lines = Analysis(self._board, budget).rank(top)
        chains = [
            Chain("loop" if is_loop else "chain", self._notation.write_boxes(boxes), ends > 0)
            for boxes, is_loop, ends in find_chains(self._board)
        ]
        return DotsHint(ranked_moves(self, lines), chains, describe_control(self._board, lines[0]))

    def _best_lines(self, budget: Budget, top: int) -> list[Line]:
        analysis = Analysis(self._board, budget)
        return [analysis.choose()] if top == 1 else analysis.rank(top)

    def _best_line(self, budget: Budget, avoid: int | None) -> Line:
        return Analysis(self._board, budget).best_rival(avoid)

    def _reason(self, line: Line, best: Line) -> str:
        return reason_for(self._board, line, best)

    def _picture(self) -> Picture:
        return picture_of(self.state(), self.layout())

    def _winning_score(self) -> int:
        return abs(self._board.lead)

    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        choose = easy_step if level == "easy" else medium_step
        return choose(self._board, budget.rng)

    def _why_illegal(self, step: int) -> IllegalMoveError:
        return IllegalMoveError.of("edge_drawn")
