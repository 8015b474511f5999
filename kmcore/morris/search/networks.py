"""The two fitted models that a search uses: the evaluation and the move-ordering policy."""

from functools import cache
from typing import NamedTuple

from kmcore.morris.eval.evaluate import Evaluator
from kmcore.morris.eval.weights import Matrix, eval_weights
from kmcore.morris.ordering.policy import Policy
from kmcore.morris.ordering.weights import policy_weights
from kmcore.morris.values import BoardName


class Weights(NamedTuple):
    linear: Matrix  # for each of STAGES, a weight for each of TERMS
    hidden: Matrix  # for each of NEURONS, a weight for each of CONNECTIONS
    policy: Matrix  # for each of POLICY_BUCKETS, a weight for each of POLICY_FEATURES


class Networks(NamedTuple):
    evaluator: Evaluator
    policy: Policy


def fitted_weights(board: BoardName) -> Weights:
    return Weights(*eval_weights(board), policy_weights(board))


def load_networks(weights: Weights) -> Networks:
    return Networks(Evaluator(weights.linear, weights.hidden), Policy(weights.policy))


@cache
def networks_for(board: BoardName) -> Networks:
    return load_networks(fitted_weights(board))
