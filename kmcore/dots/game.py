"""Dots and boxes behind the Game interface."""

from kmcore.budget import Budget
from kmcore.dots.explain.chains import find_chains
from kmcore.dots.explain.control import describe_control
from kmcore.dots.explain.reasons import reason_for
from kmcore.dots.levels import easy_step, medium_step
from kmcore.dots.line import Line
from kmcore.dots.notation import DotsNotation, notation_for
from kmcore.dots.openings import opening_edges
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
from kmcore.errors import InvalidPositionError
from kmcore.game import Game
from kmcore.options import read_options
from kmcore.review import Scale, Scored
from kmcore.values import Choice, Event, Level, Outcome, RankedMove, Result


class Dots(Game[DotsOptions]):
    """A game of dots and boxes on `rows` by `cols` boxes."""

    name = "dots"
    title = "Dots and boxes"
    options_type = DotsOptions
    state_type = DotsState
    layout_type = DotsLayout
    hint_type = DotsHint

    _scale = Scale(decisive=1, mistake=4)  # a box that changes hands moves the margin by 2
    _board: Board
    _notation: DotsNotation

    def __init__(
        self,
        *,
        rows: int = DEFAULT_SIDE,
        cols: int = DEFAULT_SIDE,
        opening: Opening = "empty",
        position: str | None = None,
    ) -> None:
        options = read_options(DotsOptions, {"rows": rows, "cols": cols, "opening": opening})
        self._notation = notation_for(options.rows, options.cols)
        drawn = opening_edges(options.rows, options.cols, options.opening)
        if position is None:
            self._board = Board(options.rows, options.cols, drawn)
        else:
            self._board = self._notation.read_position(position)
            if missing := self._notation.write(bit_indices(drawn & self._board.free)):
                cause = f"the {options.opening} opening has {missing[0]} drawn"
                raise InvalidPositionError(f"{cause}, but the position does not")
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
        best = Analysis(self._board, budget).choose()
        pv = self._notation.write(best.steps)
        return Choice(
            move=pv[0],
            score=best.score,
            proven=best.proven,
            outcome=best.outcome,
            pv=pv,
            depth=best.depth,
            nodes=budget.nodes,
            time_ms=budget.elapsed_ms,
        )

    def _hint(self, budget: Budget, top: int) -> DotsHint:
        lines = Analysis(self._board, budget).rank(top)
        moves = [
            RankedMove(
                move=self._name(line.steps[0]),
                score=line.score,
                proven=line.proven,
                outcome=line.outcome,
                pv=self._notation.write(line.steps),
                reason=reason_for(self._board, line, lines[0]),
            )
            for line in lines
        ]
        chains = [
            Chain("loop" if is_loop else "chain", self._notation.write_boxes(boxes), ends > 0)
            for boxes, is_loop, ends in find_chains(self._board)
        ]
        return DotsHint(moves, chains, describe_control(self._board, lines[0]))

    def _outcome_of(self, line: Scored) -> Outcome | None:
        assert isinstance(line, Line)
        return line.outcome

    def _compare(self, budget: Budget, step: int) -> tuple[Scored, Scored]:
        return Analysis(self._board, budget).compare(step)

    def _step_by_rule(self, level: Level, budget: Budget) -> int:
        choose = easy_step if level == "easy" else medium_step
        return choose(self._board, budget.rng)

    def _why_illegal(self, step: int) -> str:
        return "that edge is already drawn"
