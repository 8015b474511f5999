"""The hard level, hints and reviews: an exact search, with a heuristic search to fall back on.

A value is the open boxes that the mover takes. A score is the mover's final margin.
"""

from functools import cached_property

from kmcore.budget import Budget
from kmcore.dots.book.file import SHIPPED, load_book
from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import capturing_steps
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.heuristic import HeuristicSearch
from kmcore.dots.search.proof_size import expected_nodes, nodes_left
from kmcore.dots.search.root_moves import equivalent_steps, undominated
from kmcore.line import Line
from kmcore.values import Outcome, outcome_for

# Loaded at import, so that no search has to wait for it.
BOOK = load_book(SHIPPED)

# Time management.
_HOPELESS = 8  # times the budget. Below that, a proof may still reach the outcome
_TRIVIAL_PROOF_NODES = 2000  # tried on any budget, since the table may already have it
_ORDERING_SHARE = 0.15  # of the budget at most, to find which step to try to prove first
_ORDERING_COST = 0.03  # of the proof's nodes
_EXACT_SHARE = 0.95  # of the rest
_FORCED_STEP_PLAYOUTS = 300
_VARIETY_NODES = 3000
_TRAP_NODES = 3000
_PV_NODES = 2000

_CANDIDATES = 5  # optimal steps to choose among: more would set better traps, but vary less


def is_in_book(board: Board) -> bool:
    return BOOK is not None and BOOK.has_children(board)


class Analysis:
    """One unfinished position, searched within one budget."""

    def __init__(self, board: Board, budget: Budget, *, uses_book: bool = True) -> None:
        self._board, self._budget = board, budget
        self._boxes = self._ceiling = board.open_boxes.bit_count()
        self._kernel = open_kernel(board, budget)
        self._exact = ExactSearch(board, self._kernel, BOOK if uses_book else None)
        self._captures = set(capturing_steps(board))
        # Root move order, which breaks ties: captures as the natural steps, and then at random.
        self._steps = board.shuffled_steps(budget.rng.getrandbits(64))
        if self._captures:
            self._steps.sort(key=self._captures.__contains__, reverse=True)

    def choose(self) -> Line:
        """The step to play."""
        if solution := self._solve():
            step, value = solution
            return self._proven_pv(self._pick_among_optimal(step, value), value)
        steps = self._most_promising()
        if len(steps) == 1:
            self._heuristic.rank(steps, 1, _FORCED_STEP_PLAYOUTS)
            return self._estimated_line(steps[0])
        return self._estimated_line(self._heuristic.rank(steps, 1)[0])

    def rank(self, top: int) -> list[Line]:
        """MultiPV: the `top` best steps, best first."""
        proven = self._solve_top(top)
        lines = [self._proven_pv(step, value) for step, value in proven.items()]
        if missing := top - len(lines):
            # No step that is left beats the last proven one, whatever its estimate.
            self._restrict_estimates(min(proven.values(), default=self._boxes))
            others = [step for step in self._steps if step not in proven]
            for step in self._rank_estimates(others, missing):
                line = self._estimated_line(step)
                # An estimate that ranks below a proven win may not outscore it.
                lines.append(line._replace(score=min(each.score for each in [line, *lines[-1:]])))
        return lines

    def best_rival(self, avoid: int | None) -> Line:
        """The best step if there is a proof, and otherwise the best that differs from `avoid`."""
        if solution := self._solve():
            return self._proven_pv(*solution)
        steps = self._most_promising()
        same = [] if avoid is None else equivalent_steps(self._board, avoid)
        if rivals := [step for step in steps if step not in same]:
            return self._estimated_line(self._heuristic.rank(rivals, 1)[0])
        assert avoid is not None
        return self.estimate(avoid)

    def estimate(self, step: int) -> Line:
        """By the network alone."""
        return self._estimated_line(step)

    @cached_property
    def _heuristic(self) -> HeuristicSearch:
        return HeuristicSearch(self._board, self._kernel)

    def _solve(self) -> tuple[int, int] | None:
        """The first test is for a win, since that is the one to have finished if time runs out."""
        to_win = (self._boxes - self._board.lead) // 2 + 1
        if self._exact.plies_to_book_exit > 0:
            return self._exact.solve(self._steps, to_win)
        steps, nodes = undominated(self._board, self._steps), expected_nodes(self._board)
        if self._exact.near_book:
            nodes = 0
        if nodes > _HOPELESS * nodes_left(self._budget) + _TRIVIAL_PROOF_NODES:
            return None
        with self._budget.limited(_ORDERING_SHARE, round(_ORDERING_COST * nodes)):
            steps = self._heuristic.rank(steps, 1)
        with self._budget.limited(_EXACT_SHARE):
            return self._exact.solve(steps, to_win)

    def _solve_top(self, top: int) -> dict[int, int]:
        """The values of the best steps, by null-window tests at a target that falls by one."""
        solution = self._solve()
        if solution is None:
            return {}
        step, target = solution
        proven, finished = {step: target}, True
        with self._budget.limited(_EXACT_SHARE):
            while finished and len(proven) < top:
                others = [step for step in self._steps if step not in proven]
                found, finished = self._exact.steps_reaching(others, target, top - len(proven))
                proven |= dict.fromkeys(found, target)
                target -= 1
        return proven

    def _pick_among_optimal(self, known: int, value: int) -> int:
        """Vary the play and set traps, as far as that is cheap."""
        is_leaving_book = self._exact.near_book and self._exact.plies_to_book_exit < 2
        with self._budget.limited(nodes=0 if is_leaving_book else _VARIETY_NODES):
            optimal, _ = self._exact.steps_reaching(self._steps, value, _CANDIDATES)
        if known not in optimal and len(optimal) < _CANDIDATES:
            optimal.append(known)
        if len(optimal) == 1 or is_leaving_book or self._captures.intersection(optimal):
            return min(optimal, key=self._steps.index)
        with self._budget.limited(nodes=_TRAP_NODES):
            return self._exact.best_trap(optimal, value)

    def _most_promising(self) -> list[int]:
        """After a proof that did not finish: the steps that may still have the best outcome."""
        self._restrict_estimates(self._boxes)
        steps = undominated(self._board, self._steps)
        best = max(map(self._possible_outcomes, steps))
        return [step for step in steps if self._possible_outcomes(step) == best]

    def _rank_estimates(self, steps: list[int], top: int) -> list[int]:
        """Proven wins come first."""
        wins = {step for step in steps if self._possible_outcomes(step) == (1, 1)}
        best = sorted(self._heuristic.rank(steps, top), key=wins.__contains__, reverse=True)[:top]
        best.sort(key=lambda step: (step in wins, self._heuristic.margin(step)), reverse=True)
        return best

    def _restrict_estimates(self, best_value: int) -> None:
        """No step is worth more than `best_value`, or than the best undominated one may be."""
        tried = undominated(self._board, self._steps)
        self._ceiling = min(best_value, max(self._exact.value_range(step)[1] for step in tried))
        for step in self._steps:
            self._heuristic.restrict(step, *map(self._margin, self._value_range(step)))

    def _value_range(self, step: int) -> tuple[int, int]:
        least, most = self._exact.value_range(step)
        return least, min(most, self._ceiling)

    def _possible_outcomes(self, step: int) -> tuple[int, int]:
        """The best and the worst outcome still possible: 1 is a win, 0 a draw and -1 a loss."""
        least, most = map(self._score, self._value_range(step))
        return (most > 0) - (most < 0), (least > 0) - (least < 0)

    def _proven_pv(self, step: int, value: int) -> Line:
        with self._budget.limited(nodes=_PV_NODES):
            steps = self._exact.principal_variation(step, value)
        score = self._score(value)
        return Line(steps, score, proven=True, outcome=outcome_for(score), depth=len(self._steps))

    def _estimated_line(self, step: int) -> Line:
        steps = self._heuristic.principal_variation(step)
        margin = self._heuristic.margin(step)
        score, fraction = self._board.lead + round(margin), margin - round(margin)
        best, worst = self._possible_outcomes(step)
        outcome: Outcome | None = outcome_for(best) if worst == best else None
        return Line(steps, score, False, outcome, depth=len(steps), fraction=fraction)

    def _margin(self, value: int) -> int:
        return 2 * value - self._boxes

    def _score(self, value: int) -> int:
        return self._board.lead + self._margin(value)
