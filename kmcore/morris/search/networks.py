"""The two fitted models that a search uses: the evaluation and the move-ordering policy."""

from functools import cache
from typing import NamedTuple

from kmcore.morris.eval.evaluate import Evaluator
from kmcore.morris.eval.tuple_tables import Tuples
from kmcore.morris.ordering.policy import Policy
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.values import BoardName
from kmcore.morris.weights import Weights, read_weights, shipped_path


class Networks(NamedTuple):
    evaluator: Evaluator
    policy: Policy


def load_networks(board: BoardName, weights: Weights) -> Networks:
    return Networks(Evaluator(Tuples(TOPOLOGIES[board]), weights), Policy(weights.policy))


@cache
def networks_for(board: BoardName) -> Networks:
    return load_networks(board, read_weights(shipped_path(board)))
