"""Reviews a game, in the same way for every kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kmcore.budget import Budget, Cancel
from kmcore.review.replay import Replay
from kmcore.review.search import GameSearch
from kmcore.review.summary import find_deciding_step, measure_accuracy
from kmcore.review.verdicts import judge
from kmcore.slicing import Sliced, map_sliced
from kmcore.values import Player, Review, ReviewedStep, ReviewSummary

if TYPE_CHECKING:
    from kmcore.game import Game
    from kmcore.morris.tablebase.reader import Tablebase

_PLAYERS: tuple[Player, Player] = 1, 2
_NO_NODE_LIMIT = 2**62
_VERDICTS_PER_SLICE = 50


def review_sliced(
    game: Game[Any],
    time_ms: float,
    nodes: int | None = None,
    seed: int | None = None,
    cancel: Cancel | None = None,
    tablebase: Tablebase | None = None,
) -> Sliced[Review]:
    """`Game.review`, yielding after each search. It may be resumed on another thread."""
    # Always repeatable, so that two reviews of a game differ only in how far they got.
    budget = Budget(time_ms, _NO_NODE_LIMIT if nodes is None else nodes, seed or 0, cancel)
    replay = Replay(game, tablebase)
    comparisons = yield from GameSearch(replay, budget).compare_steps()
    deciding = find_deciding_step(comparisons)
    turns = game._turn_numbers()

    def judge_step(index: int) -> ReviewedStep:
        before, is_deciding = replay.before(index), index + 1 == deciding
        return judge(before, comparisons[index], turns[index], is_deciding=is_deciding)

    steps = yield from map_sliced(judge_step, range(len(comparisons)), _VERDICTS_PER_SLICE)
    total_loss = [sum(step.loss for step in steps if step.player == each) for each in _PLAYERS]
    accuracy = [measure_accuracy(comparisons, each) for each in _PLAYERS]
    return Review(steps, ReviewSummary(total_loss, deciding, accuracy))
