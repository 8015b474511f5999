"""Ranks steps by the tables. A short search and the traps break ties, and never cost a result."""

from itertools import groupby

from kmcore.budget import Budget
from kmcore.line import Line
from kmcore.morris.levels import natural_steps
from kmcore.morris.perfect_play.lines import TABLE_WIN, exact_score, merged_line
from kmcore.morris.rules.board import Board
from kmcore.morris.search.engine import analyse
from kmcore.morris.search.searcher import Variation
from kmcore.morris.tablebase.probe.dtc import error_rate
from kmcore.morris.tablebase.probe.root import RatedStep, after, rate_steps
from kmcore.morris.tablebase.probe.wdl import Prober

_TIE_BREAK_NODES = 200_000  # the result is settled, so more would buy little
# What a step gains in score if these replies to it are all errors. A threat leaves most replies
# losing, but its one answer is plain to see; so the natural replies count for more.
_NATURAL_TRAP, _ANY_TRAP = 100, 30


def rank(prober: Prober, board: Board, budget: Budget, top: int) -> list[Line] | None:
    """The `top` best steps, best first, or None if the tables lack the position."""
    rated = rate_steps(prober, board)
    if rated is None:
        return None
    lines: list[Line] = []
    for _, equals in groupby(rated, key=lambda each: each.rating.rank):
        if wanted := top - len(lines):
            lines += _rank_equals(prober, board, budget, list(equals), wanted)
    return lines


def _rank_equals(
    prober: Prober, board: Board, budget: Budget, equals: list[RatedStep], top: int
) -> list[Line]:
    traps = {each.step: _trap(prober, board, budget, each) for each in equals}
    # The winner needs the search only for a quick end, which it finds sooner with fewer lines.
    width = min(top, len(equals)) if equals[0].rating.value > 0 else len(equals)
    with budget.limited(nodes=_TIE_BREAK_NODES):
        analysis = analyse("classic", board, budget, width, among=list(traps))
    searched = {found.steps[0]: found for found in analysis.best}
    budget.rng.shuffle(equals)
    equals.sort(
        key=lambda each: _preference(each, searched.get(each.step), traps[each.step]), reverse=True
    )
    lines = [merged_line(prober, board, each, searched.get(each.step)) for each in equals[:top]]
    return [line._replace(depth=analysis.turns) for line in lines]


def _preference(rated: RatedStep, found: Variation | None, trap: float) -> tuple[float, ...]:
    """First a verified end, then the distance, and then the search's score with the traps."""
    estimate = found.score + trap if found else -2 * TABLE_WIN
    # A search that sees the end coming is worth heeding, even without the time to verify it.
    end_is_near = rated.rating.outcome == "loss" and estimate < -TABLE_WIN
    return exact_score(rated, found), not end_is_near, rated.progress, estimate


def _trap(prober: Prober, board: Board, budget: Budget, rated: RatedStep) -> float:
    # The winner needs none. For the loser each reply costs a read of its own, so time counts.
    if rated.rating.value > 0 or (rated.rating.value < 0 and budget.spent):
        return 0
    with after(board, rated.turn):
        if board.ending or not (errors := error_rate(prober, board)):
            return 0
        return _ANY_TRAP * errors + _NATURAL_TRAP * error_rate(prober, board, natural_steps(board))
