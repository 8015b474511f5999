"""Untuned weights, set by common sense: the tuner's prior, and a baseline for matches."""

import re

from kmcore.morris.eval.weights import CONNECTIONS, NEURONS, STAGES, TERMS
from kmcore.morris.ordering.weights import NODE_KINDS, POLICY_BUCKETS, POLICY_FEATURES
from kmcore.morris.search.networks import Weights

_LINEAR = {
    "material": 1000,
    "mobility": 20,
    "mobility:2": 100,
    "mill_pieces": 30,
    "potential_twos": 10,
    "open_twos": 100,
    "mill_threats:1": -300,
    "mill_threats:2": 500,
    "running_mills:1": 500,
    "forks:1": 150,
    "square_sixes": 200,
    "square_sevens": 500,
    "squares": 1000,
    "square_threats:1": 1000,
    "face_progress": 200,
    "ko_threats:1": 3000,
}
# An occupancy's weight holds for every kind of node.
_MOVE_POLICY = {
    "to_0v0": 20,
    "to_1v0": 80,
    "to_0v1": 50,
    "to_2v0": 100,
    "to_our_major_threat": 500,
    "to_their_major_threat": 500,
    "from_1v0": -100,
    "from_0v2": -200,
    "from_2v0": 80,
    "from_our_major_threat": -500,
}
_CAPTURE_POLICY = {
    "to_0v0": 30,
    "to_0v1": 100,
    "to_2v0": 150,
    "to_0v2": -50,
    "to_their_threat": 300,
    "to_their_major_threat": 500,
}


def untuned_weights() -> Weights:
    linear = {f"our_{name}": weight for name, weight in _LINEAR.items()}
    linear |= {f"their_{name}": -weight for name, weight in _LINEAR.items()}
    policies = [_CAPTURE_POLICY if name[:2] == "x_" else _MOVE_POLICY for name in POLICY_BUCKETS]
    kindless = [re.sub(f"_({'|'.join(NODE_KINDS)})_", "_", name) for name in POLICY_FEATURES]
    return Weights(
        [[linear.get(name, 0) for name in TERMS] for _ in STAGES],
        [[0] * len(CONNECTIONS) for _ in NEURONS],
        [[policy.get(name, 0) for name in kindless] for policy in policies],
    )
