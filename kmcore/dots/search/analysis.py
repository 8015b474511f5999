"""The hard level, hints and reviews: an exact search, with a heuristic search to fall back on.

A value is the open boxes that the mover takes. A score is the mover's final margin.
"""

from typing import NamedTuple

from kmcore.budget import Budget
from kmcore.dots.book.file import SHIPPED, load_book
from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import capturing_steps, count_safe_edges
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.heuristic import HeuristicSearch
from kmcore.dots.search.tt import table_for

# Loaded at import, so that no search has to wait for it.
BOOK = load_book(SHIPPED)

# Time management.
_MAX_SAFE_EDGES = 32  # each nearly doubles a proof; with more, it would take minutes
_EXACT_SHARE = 0.85  # of the budget; the rest is kept for the heuristic search
_VARIETY_NODES = 20_000
_TRAP_NODES = 10_000
_PV_NODES = 10_000

_CANDIDATES = 5  # optimal steps to choose among: more would set better traps, but vary less


def is_in_book(board: Board) -> bool:
    return BOOK is not None and BOOK.has_children(board)


class Line(NamedTuple):
    """A principal variation, and its score for the player who begins it."""

    steps: list[int]
    score: int
    proven: bool
    depth: int


class Analysis:
    """One unfinished position, searched within one budget."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board, self._budget = board, budget
        self._exact = ExactSearch(board, budget, table_for(budget), BOOK)
        self._captures = set(capturing_steps(board))
        # Root move order, which breaks ties: captures as the natural steps, and then at random.
        self._steps = board.shuffled_steps(budget.rng.getrandbits(64))
        if self._captures:
            self._steps.sort(key=self._captures.__contains__, reverse=True)

    def choose(self) -> Line:
        """The step to play."""
        with self._budget.limited(_EXACT_SHARE):
            solution = self._solve()
        if solution is None:
            return self._heuristic_lines(self._steps, 1)[0]
        step, value = solution
        return self._proven_pv(self._pick_among_optimal(step, value), value)

    def rank(self, top: int) -> list[Line]:
        """MultiPV: the `top` best steps, best first."""
        with self._budget.limited(_EXACT_SHARE):
            proven = self._solve_top(top)
        lines = [self._proven_pv(step, value) for step, value in proven.items()]
        if len(lines) < top:
            upper_bound = lines[-1].score if lines else None
            others = [step for step in self._steps if step not in proven]
            for line in self._heuristic_lines(others, top - len(lines)):
                # No step that is left beats the last proven one, whatever its estimate.
                score = line.score if upper_bound is None else min(line.score, upper_bound)
                lines.append(line._replace(score=score))
        return lines

    def compare(self, played: int) -> tuple[Line, Line]:
        """The best step and the one played, both scored by the same search."""
        with self._budget.limited(_EXACT_SHARE):
            solution = self._solve()
            played_value = self._exact.step_value(played) if solution else None
        if solution and played_value is not None:
            best, value = solution
            return self._proven_line([best], value), self._proven_line([played], played_value)
        lines = self._heuristic_lines(self._steps, len(self._steps))
        return lines[0], next(line for line in lines if line.steps[0] == played)

    def _solve(self) -> tuple[int, int] | None:
        feasible = self._exact.in_book or count_safe_edges(self._board) <= _MAX_SAFE_EDGES
        return self._exact.solve(self._steps) if feasible else None

    def _solve_top(self, top: int) -> dict[int, int]:
        """The values of the best steps, by null-window tests at a target that falls by one."""
        solution = self._solve()
        if solution is None:
            return {}
        step, target = solution
        proven, finished = {step: target}, True
        while finished and len(proven) < top:
            others = [step for step in self._steps if step not in proven]
            found, finished = self._exact.steps_reaching(others, target, top - len(proven))
            proven |= dict.fromkeys(found, target)
            target -= 1
        return proven

    def _pick_among_optimal(self, known: int, value: int) -> int:
        """Vary the play and set traps, as far as that is cheap."""
        with self._budget.limited(nodes=_VARIETY_NODES):
            optimal, _ = self._exact.steps_reaching(self._steps, value, _CANDIDATES)
        if known not in optimal and len(optimal) < _CANDIDATES:
            optimal.append(known)
        if len(optimal) == 1 or self._exact.near_book_exit or self._captures.intersection(optimal):
            return min(optimal, key=self._steps.index)
        with self._budget.limited(nodes=_TRAP_NODES):
            return self._exact.best_trap(optimal, value)

    def _proven_pv(self, step: int, value: int) -> Line:
        with self._budget.limited(nodes=_PV_NODES):
            return self._proven_line(self._exact.principal_variation(step, value), value)

    def _proven_line(self, steps: list[int], value: int) -> Line:
        margin = 2 * value - self._board.open_boxes.bit_count()
        return Line(steps, self._board.lead + margin, proven=True, depth=len(self._steps))

    def _heuristic_lines(self, steps: list[int], top: int) -> list[Line]:
        search = HeuristicSearch(self._board, self._budget)
        return [
            Line(search.principal_variation(step), self._board.lead + margin, False, search.depth)
            for step, margin in search.rank(steps, top)
        ]
