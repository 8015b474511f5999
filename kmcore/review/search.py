"""Iterative deepening over a whole game.

Nodes alone decide what is searched next. The clock only ends the work, so with time to spare it
has no say in the result.
"""

import math
from typing import NamedTuple

from kmcore.budget import Budget
from kmcore.line import Line
from kmcore.review.backup import Comparison, Value, compare
from kmcore.review.replay import Replay
from kmcore.review.verdicts import NOISE
from kmcore.slicing import Sliced
from kmcore.values import outcome_for

_FIRST_NODES = 128  # for each position
_ROUNDS = 32  # each doubles the nodes
_MIN_GROWTH = 3  # a search with less would mostly repeat the position's last one
# A position's share of a round's nodes. That of an even game is 1.
_ONE_SIDED_WEIGHT = 1 / 16
_SUSPECT_WEIGHT = 2


class _Finding(NamedTuple):
    """The latest for one position."""

    nodes: float  # that it was allowed; infinite if more could add nothing
    rival: Value | None = None
    looked_up: Comparison | None = None


class GameSearch:
    def __init__(self, replay: Replay, budget: Budget) -> None:
        self._replay, self._budget = replay, budget
        self._count = len(replay.game._steps)
        self._findings: dict[int, _Finding] = {}

    def compare_steps(self) -> Sliced[list[Comparison]]:
        if not self._count:
            return []
        nodes = min(_FIRST_NODES, math.ceil(self._budget.nodes_left(math.inf) / self._count))
        weights = [1.0] * (self._count + 1)
        for _ in range(_ROUNDS):
            comparisons = yield from self._backward_pass([round(nodes * each) for each in weights])
            nodes, weights = 2 * nodes, self._weigh(comparisons)
            if self._budget.spent or not any(weights):
                break
        return comparisons

    def _backward_pass(self, allowances: list[int]) -> Sliced[list[Comparison]]:
        """Last step first, so that each search finds later positions in the transposition table."""
        game, comparisons = self._replay.game, []
        position = self._deepen(self._count, None, allowances[-1]).rival
        assert position
        for index in reversed(range(self._count)):
            played = position.after(game._steps[index], game._board.mover(index), game._backed_up)
            found = self._deepen(index, played.line, allowances[index])
            comparisons.append(found.looked_up or compare(played, found.rival, game._score_noise))
            position = comparisons[-1].best
            yield
        return comparisons[::-1]

    def _deepen(self, index: int, played: Line | None, nodes: int) -> _Finding:
        earlier = self._findings.get(index)
        if earlier is None:
            self._findings[index] = self._search(index, played, nodes)
        elif nodes >= max(1, _MIN_GROWTH * earlier.nodes) and not self._budget.spent:
            found = self._search(index, played, nodes)
            if not self._budget.spent:  # one that was cut short may be the shallower
                self._findings[index] = found
        return self._findings[index]

    def _search(self, index: int, played: Line | None, nodes: int) -> _Finding:
        game = self._replay.before(index)
        player, model = game._board.turn, game._chance_model

        def value(line: Line) -> Value:
            return Value(player, line, model.chance(line))

        if result := game.result:
            score = {None: 0, player: 1}.get(result.winner, -1) * game._winning_score()
            return _Finding(math.inf, value(Line([], score, True, outcome_for(score))))
        avoid = None
        if played:
            if found := game._look_up(self._budget, played.steps[0]):
                mine, best, keeps_value = found
                return _Finding(math.inf, None, Comparison(value(mine), value(best), keeps_value))
            if len(game._board.legal_steps()) == 1:
                return _Finding(math.inf)
            # Later positions tell what the step played is worth, so the search is for its rival.
            # A win has none but a quicker win, which takes a search of every step to rule out.
            avoid = None if played.outcome == "win" else played.steps[0]
        with self._budget.limited(nodes=nodes):
            line = game._best_line(self._budget, avoid)
        return _Finding(math.inf if line.proven else nodes, value(line))

    def _weigh(self, comparisons: list[Comparison]) -> list[float]:
        """More where the game is open, and most on either side of what seems to be a fault."""
        chances = [*(each.best.chance for each in comparisons), comparisons[-1].played.chance]
        weights = [max(_ONE_SIDED_WEIGHT, 4 * chance * (1 - chance)) for chance in chances]
        for index, comparison in enumerate(comparisons):
            if comparison.drop >= NOISE:
                weights[index] = weights[index + 1] = _SUSPECT_WEIGHT
        is_open = [self._findings[index].nodes < math.inf for index in range(len(weights))]
        is_open[-1] &= not self._findings[self._count - 1].looked_up  # it serves only that step
        return [weight * each for weight, each in zip(weights, is_open, strict=True)]
