"""The hard level, hints and reviews: exact where the budget allows, and estimated elsewhere."""

from typing import NamedTuple

from kmcore.budget import Budget
from kmcore.dots.board import Board
from kmcore.dots.book.file import SHIPPED, load_book
from kmcore.dots.chains import capturing_steps, count_safe_edges
from kmcore.dots.estimate import Estimator
from kmcore.dots.oracle import Oracle
from kmcore.dots.table import table_for

# Loaded now, so that no search has to wait for it.
BOOK = load_book(SHIPPED)

_MOST_SAFE_EDGES = 32  # each nearly doubles a proof; with more, it would take minutes
_PROOF_SHARE = 0.85  # the rest is kept for an estimate, should the proof fail
_CANDIDATES = 5  # optimal steps to choose among: more would set better traps, but vary less
_VARIETY_NODES = 20_000
_TRAP_NODES = 10_000
_LINE_NODES = 10_000


def is_in_book(board: Board) -> bool:
    return BOOK is not None and BOOK.lists_steps(board)


class Line(NamedTuple):
    steps: list[int]
    score: int
    proven: bool
    depth: int


class Analysis:
    """One unfinished position, looked at within one budget."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board, self._budget = board, budget
        self._oracle = Oracle(board, budget, table_for(budget), BOOK)
        self._captures = set(capturing_steps(board))
        # Ties go to the earlier step, and an equally good capture is the natural one to play.
        self._steps = board.shuffled_steps(budget.rng.getrandbits(64))
        if self._captures:
            self._steps.sort(key=self._captures.__contains__, reverse=True)

    def choose(self) -> Line:
        """The step to play."""
        with self._budget.limited(_PROOF_SHARE):
            best = self._prove_best()
        if best is None:
            return self._estimate(self._steps, 1)[0]
        step, takes = best
        return self._with_play(self._pick_among_optimal(step, takes), takes)

    def rank(self, top: int) -> list[Line]:
        """The `top` best steps, best first."""
        with self._budget.limited(_PROOF_SHARE):
            proven = self._prove_top(top)
        lines = [self._with_play(step, takes) for step, takes in proven.items()]
        if len(lines) < top:
            ceiling = lines[-1].score if lines else None
            others = [step for step in self._steps if step not in proven]
            for line in self._estimate(others, top - len(lines)):
                # No step that is left beats the last proven one, whatever its estimate.
                score = line.score if ceiling is None else min(line.score, ceiling)
                lines.append(line._replace(score=score))
        return lines

    def compare(self, played: int) -> tuple[Line, Line]:
        """The best step and the one played, scored in the same way."""
        with self._budget.limited(_PROOF_SHARE):
            best = self._prove_best()
            takes = self._oracle.takes_after(played) if best else None
        if best and takes is not None:
            return self._exact([best[0]], best[1]), self._exact([played], takes)
        lines = self._estimate(self._steps, len(self._steps))
        return lines[0], next(line for line in lines if line.steps[0] == played)

    def _prove_best(self) -> tuple[int, int] | None:
        in_reach = self._oracle.in_book or count_safe_edges(self._board) <= _MOST_SAFE_EDGES
        return self._oracle.best(self._steps) if in_reach else None

    def _prove_top(self, top: int) -> dict[int, int]:
        """What each of the best steps takes, found by lowering the bar one box at a time."""
        best = self._prove_best()
        if best is None:
            return {}
        step, takes = best
        proven, settled = {step: takes}, True
        while settled and len(proven) < top:
            others = [step for step in self._steps if step not in proven]
            found, settled = self._oracle.steps_taking(others, takes, top - len(proven))
            proven |= dict.fromkeys(found, takes)
            takes -= 1
        return proven

    def _pick_among_optimal(self, known: int, takes: int) -> int:
        """Vary the play and set traps, as far as that is cheap."""
        with self._budget.limited(nodes=_VARIETY_NODES):
            optimal, _ = self._oracle.steps_taking(self._steps, takes, _CANDIDATES)
        if known not in optimal and len(optimal) < _CANDIDATES:
            optimal.append(known)
        if len(optimal) == 1 or self._oracle.near_books_end or self._captures.intersection(optimal):
            return min(optimal, key=self._steps.index)
        with self._budget.limited(nodes=_TRAP_NODES):
            return self._oracle.most_treacherous(optimal, takes)

    def _with_play(self, step: int, takes: int) -> Line:
        with self._budget.limited(nodes=_LINE_NODES):
            return self._exact(self._oracle.line(step, takes), takes)

    def _exact(self, steps: list[int], takes: int) -> Line:
        margin = 2 * takes - self._board.open_boxes.bit_count()
        return Line(steps, self._board.lead + margin, proven=True, depth=len(self._steps))

    def _estimate(self, steps: list[int], top: int) -> list[Line]:
        estimator = Estimator(self._board, self._budget)
        return [
            Line(estimator.line(step), self._board.lead + margin, False, estimator.depth)
            for step, margin in estimator.rank(steps, top)
        ]
