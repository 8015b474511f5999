"""Lines with an outcome, from the search, from the tables, or from both."""

from kmcore.budget import Budget
from kmcore.line import Line
from kmcore.morris.rules.board import Board
from kmcore.morris.search.engine import analyse
from kmcore.morris.search.searcher import Analysis, Variation
from kmcore.morris.tablebase.probe.root import RatedStep, after, rate_steps
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.values import outcome_for

WIN_SCORE = 30_000  # less the steps to the end
TABLE_WIN = 20_000  # above every evaluation, and below every win whose length is known

_MISSED_LINE_NODES = 5000


def searched_lines(analysis: Analysis) -> list[Line]:
    return [_searched_line(found)._replace(depth=analysis.turns) for found in analysis.best]


def exact_score(rated: RatedStep, found: Variation | None) -> int:
    if found and _is_verified(rated, found):
        return found.score
    return TABLE_WIN * rated.rating.expected


def merged_line(prober: Prober, board: Board, rated: RatedStep, found: Variation | None) -> Line:
    """The tables' verdict on a step, with whatever the search adds to it."""
    if found and _is_verified(rated, found):
        return _searched_line(found)
    pv = max(rated.turn, _sound_start(prober, board, found.steps) if found else [], key=len)
    outcome = rated.rating.outcome
    return Line(pv, exact_score(rated, None), outcome == "draw", outcome)


def compare(
    prober: Prober, board: Board, budget: Budget, played: int
) -> tuple[Line, Line, bool] | None:
    """For a review, by the tables alone: the step played, the best, and if the value was kept."""
    if budget.spent:
        rated = rate_steps(prober, board, False, _played_and_better(prober, board, played))
    else:
        rated = rate_steps(prober, board)
    if rated is None:
        return None
    mine = next(each for each in rated if each.step == played)
    keeps_value = mine.rating.value == prober.value(board)
    best = _reviewed_line(rated[0])
    if rated[0].rating.expected > mine.rating.expected and not budget.spent:
        with budget.limited(nodes=_MISSED_LINE_NODES):
            (found,), _ = analyse("classic", board, budget, among=[rated[0].step])
        if found.steps[0] == rated[0].step:
            best = best._replace(steps=merged_line(prober, board, rated[0], found).steps)
    return _reviewed_line(mine), best, keeps_value


def _played_and_better(prober: Prober, board: Board, played: int) -> list[int]:
    """The step played and, if the value fell with it, one that would have kept it."""
    value, mover = prober.value(board), board.turn
    for step in [played, *board.legal_steps()]:
        with after(board, [step]):
            found = 0 if board.ending and not board.winner else prober.value(board)
            if found is None or (found if board.turn == mover else -found) == value:
                return sorted({played, step})
    return [played]


def _searched_line(found: Variation) -> Line:
    outcome = outcome_for(found.win_in) if found.win_in else None
    return Line(found.steps, found.score, found.proven, outcome, win_in=found.win_in)


def _reviewed_line(rated: RatedStep) -> Line:
    outcome = rated.rating.outcome
    return Line(rated.turn, exact_score(rated, None), outcome is not None, outcome)


def _is_verified(rated: RatedStep, found: Variation) -> bool:
    return (found.win_in or 0) * rated.rating.expected > 0


def _sound_start(prober: Prober, board: Board, steps: list[int]) -> list[int]:
    """A principal variation, up to the first reply or later step that changes the value."""
    player, values = board.turn, set()
    for length in range(1, len(steps) + 1):
        with after(board, steps[:length]):
            value = prober.value(board)
            values.add(value and (value if board.turn == player else -value))
        if len(values) > 1:
            return steps[: length - 1]
    return steps
