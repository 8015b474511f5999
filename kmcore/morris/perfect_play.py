"""The hard level with a tablebase: the tables rank the steps, and a short search breaks ties."""

from itertools import groupby
from typing import NamedTuple

from kmcore.budget import Budget
from kmcore.morris.rules.board import Board
from kmcore.morris.search.engine import analyse
from kmcore.morris.search.searcher import Variation
from kmcore.morris.tablebase.probe.dtc import error_rate
from kmcore.morris.tablebase.probe.root import RatedStep, after, rate_steps
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.values import Outcome, outcome_for

TABLE_WIN = 20_000  # above every evaluation, and below every win whose length is known

_TIE_BREAK_NODES = 200_000  # the result is settled, so more would buy little
_TRAP_WEIGHT = 400  # the score that it is worth if every reply is an error


class Line(NamedTuple):
    """A search's variation, with its outcome where that is known."""

    steps: list[int]
    score: int
    win_in: int | None
    proven: bool
    outcome: Outcome | None


class Ranking(NamedTuple):
    lines: list[Line]  # best first
    depth: int


def searched_line(found: Variation) -> Line:
    return Line(*found, outcome_for(found.win_in) if found.win_in else None)


def rank(prober: Prober, board: Board, budget: Budget, top: int) -> Ranking | None:
    """The `top` best steps, or None if the tables lack the position."""
    rated = rate_steps(prober, board)
    if rated is None:
        return None
    rankings: list[Ranking] = []
    for _, equals in groupby(rated, key=lambda each: each.rating.rank):
        if wanted := top - sum(len(ranking.lines) for ranking in rankings):
            rankings.append(_rank_equals(prober, board, budget, list(equals), wanted))
    lines = [line for ranking in rankings for line in ranking.lines]
    return Ranking(lines, rankings[0].depth)


def compare(prober: Prober, board: Board, played: int) -> tuple[Line, Line] | None:
    """The best step and the one played, by the tables alone."""
    rated = rate_steps(prober, board)
    if rated is None:
        return None
    best, mine = rated[0], next(each for each in rated if each.step == played)
    return _reviewed_line(best), _reviewed_line(mine)


def _reviewed_line(rated: RatedStep) -> Line:
    outcome = rated.rating.outcome
    return Line(rated.turn, TABLE_WIN * rated.rating.expected, None, bool(outcome), outcome)


def _rank_equals(
    prober: Prober, board: Board, budget: Budget, equals: list[RatedStep], top: int
) -> Ranking:
    """Order steps that have the same outcome.

    The winner takes a verified win, and else the least distance. Otherwise a step is worth its
    score and the errors that it invites; but the loser first keeps out of any verified loss.
    """
    is_winning = equals[0].rating.value > 0
    traps = {each.step: 0 if is_winning else _trap(prober, board, budget, each) for each in equals}
    with budget.limited(nodes=_TIE_BREAK_NODES):
        width = min(top, len(equals)) if is_winning else len(equals)
        analysis = analyse("classic", board, budget, width, among=list(traps))
    searched = {found.steps[0]: found for found in analysis.best}
    budget.rng.shuffle(equals)

    def preference(rated: RatedStep) -> tuple[float, ...]:
        found = searched.get(rated.step)
        score = _exact_score(rated, found)
        # The search's claim of a forced end is not exact, but says more than any trap.
        estimate = found.score + _TRAP_WEIGHT * traps[rated.step] if found else -2 * TABLE_WIN
        if rated.rating.value < 0 and not rated.rating.expected:
            return score, rated.progress, estimate  # only the longest defence reaches the draw
        if rated.rating.value < 0:
            return score, estimate > -TABLE_WIN, rated.progress, estimate
        return score, rated.progress, estimate

    chosen = sorted(equals, key=preference, reverse=True)[:top]
    lines = [_line(prober, board, each, searched.get(each.step)) for each in chosen]
    return Ranking(lines, analysis.turns)


def _trap(prober: Prober, board: Board, budget: Budget, rated: RatedStep) -> float:
    """The share of the opponent's replies that are errors."""
    if rated.rating.value < 0 and budget.spent:  # here each reply would cost a read of its own
        return 0
    with after(board, rated.turn):
        return 0 if board.ending else error_rate(prober, board)


def _is_verified(rated: RatedStep, found: Variation | None) -> bool:
    return bool(found and found.win_in and found.win_in * rated.rating.expected > 0)


def _exact_score(rated: RatedStep, found: Variation | None) -> int:
    return (
        found.score if found and _is_verified(rated, found) else TABLE_WIN * rated.rating.expected
    )


def _line(prober: Prober, board: Board, rated: RatedStep, found: Variation | None) -> Line:
    if found and _is_verified(rated, found):
        return searched_line(found)
    steps = _sound_start(prober, board, found.steps) if found else []
    outcome = rated.rating.outcome
    pv = max(rated.turn, steps, key=len)
    return Line(pv, TABLE_WIN * rated.rating.expected, None, outcome == "draw", outcome)


def _sound_start(prober: Prober, board: Board, steps: list[int]) -> list[int]:
    """A principal variation, up to its first later step that changes the value."""
    player, values = board.turn, set()
    for length in range(1, len(steps) + 1):
        with after(board, steps[:length]):
            value = prober.value(board)
            values.add(value and (value if board.turn == player else -value))
        if len(values) > 1:
            return steps[: length - 1]
    return steps
