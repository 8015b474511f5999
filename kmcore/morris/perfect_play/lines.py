"""Lines with an outcome, from the search, from the tables, or from both."""

from typing import NamedTuple

from kmcore.budget import Budget
from kmcore.morris.rules.board import Board
from kmcore.morris.search.searcher import Variation
from kmcore.morris.tablebase.probe.root import RatedStep, after, rate_steps
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.values import Outcome, outcome_for

TABLE_WIN = 20_000  # above every evaluation, and below every win whose length is known


class Line(NamedTuple):
    """A search's variation, with its outcome where that is known."""

    steps: list[int]
    score: int
    win_in: int | None
    proven: bool
    outcome: Outcome | None
    keeps_value: bool = False  # set only for a step under review


def searched_line(found: Variation) -> Line:
    outcome = outcome_for(found.win_in) if found.win_in else None
    return Line(found.steps, found.score, found.win_in, found.proven, outcome)


def exact_score(rated: RatedStep, found: Variation | None) -> int:
    if found and _is_verified(rated, found):
        return found.score
    return TABLE_WIN * rated.rating.expected


def merged_line(prober: Prober, board: Board, rated: RatedStep, found: Variation | None) -> Line:
    """The tables' verdict on a step, with whatever the search adds to it."""
    if found and _is_verified(rated, found):
        return searched_line(found)
    pv = max(rated.turn, _sound_start(prober, board, found.steps) if found else [], key=len)
    outcome = rated.rating.outcome
    return Line(pv, exact_score(rated, None), None, outcome == "draw", outcome)


def compare(prober: Prober, board: Board, budget: Budget, played: int) -> tuple[Line, Line] | None:
    """For a review: the best step and the one played, by the tables alone."""
    if budget.spent:
        rated = rate_steps(prober, board, False, _played_and_better(prober, board, played))
    else:
        rated = rate_steps(prober, board)
    if rated is None:
        return None
    mine = next(each for each in rated if each.step == played)
    keeps_value = mine.rating.value == prober.value(board)
    return _reviewed_line(rated[0]), _reviewed_line(mine)._replace(keeps_value=keeps_value)


def _played_and_better(prober: Prober, board: Board, played: int) -> list[int]:
    """The step played and, if the value fell with it, one that would have kept it."""
    value, mover = prober.value(board), board.turn
    for step in [played, *board.legal_steps()]:
        with after(board, [step]):
            found = prober.value(board)
            if found is None or (found if board.turn == mover else -found) == value:
                return sorted({played, step})
    return [played]


def _reviewed_line(rated: RatedStep) -> Line:
    outcome = rated.rating.outcome
    return Line(rated.turn, exact_score(rated, None), None, outcome is not None, outcome)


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
