"""Dots and boxes behind the Game interface."""

from kmcore.budget import Budget
from kmcore.dots.board import Board
from kmcore.dots.levels import easy_step, medium_step
from kmcore.dots.notation import Notation, notation_for
from kmcore.dots.values import DotsLayout, DotsOptions, DotsState
from kmcore.game import Game
from kmcore.options import read_options
from kmcore.values import Choice, Event, Level, Result


class Dots(Game[DotsOptions]):
    """A game of dots and boxes on `rows` by `cols` boxes."""

    name = "dots"
    title = "Dots and boxes"
    options_type = DotsOptions
    state_type = DotsState
    layout_type = DotsLayout

    _board: Board
    _notation: Notation

    def __init__(self, *, rows: int = 4, cols: int = 4, position: str | None = None) -> None:
        options = read_options(DotsOptions, {"rows": rows, "cols": cols})
        self._notation = notation_for(options.rows, options.cols)
        if position is None:
            self._board = Board(options.rows, options.cols)
        else:
            self._board = self._notation.read_position(position)
        super().__init__(options, from_position=position is not None)

    @property
    def position(self) -> str:
        return self._notation.write_position(self._board)

    @property
    def scores(self) -> list[int]:
        """The boxes of players 1 and 2."""
        return [boxes.bit_count() for boxes in self._board.owned_by]

    @property
    def result(self) -> Result | None:
        if self._board.free:
            return None
        first, second = self.scores
        return Result(None if first == second else 1 if first > second else 2, "all_boxes")

    def state(self) -> DotsState:
        just_closed = self._notation.write_boxes(self._board.just_closed)
        return DotsState(
            **self._common_state(),
            events=[Event("box", [box]) for box in just_closed],
            edges=self._notation.edge_owners(self._board),
            boxes=self._notation.box_owners(self._board),
            scores=self.scores,
        )

    def layout(self) -> DotsLayout:
        return self._notation.layout()

    def _search(self, budget: Budget) -> Choice:
        raise NotImplementedError

    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        choose = easy_step if level == "easy" else medium_step
        return choose(self._board, budget.rng)

    def _why_illegal(self, step: int) -> str:
        return "that edge is already drawn"
