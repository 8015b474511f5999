"""Weights set by common sense alone: the tuner's starting point, and a baseline for matches."""

import re

from kmcore.morris.weights import CUES, KINDS, LINKS, SITUATIONS, STAGES, TERMS, UNITS, Weights

_EVALUATION = {
    "pieces": 1000,
    "slides": 20,
    "slides:2": 100,
    "milled_pieces": 30,
    "builders": 10,
    "open_twos": 100,
    "threats:1": -300,
    "threats:2": 500,
    "running_mills:1": 500,
    "forks:1": 150,
    "sixes": 200,
    "sevens": 500,
    "squares": 1000,
    "square_threats:1": 1000,
    "face_progress": 200,
    "ko_threats:1": 3000,
}
# A pattern's weight holds for every kind of node.
_ARRIVING = {
    "to_0v0": 20,
    "to_1v0": 80,
    "to_0v1": 50,
    "to_2v0": 100,
    "to_own_big_threat": 500,
    "to_foe_big_threat": 500,
    "from_1v0": -100,
    "from_0v2": -200,
    "from_2v0": 80,
    "from_own_big_threat": -500,
}
_CAPTURING = {
    "to_0v0": 30,
    "to_0v1": 100,
    "to_2v0": 150,
    "to_0v2": -50,
    "to_foe_threat": 300,
    "to_foe_big_threat": 500,
}


def untuned_weights() -> Weights:
    signs = {"own": 1, "foe": -1}
    by_term = [signs.get(name[:3], 0) * _EVALUATION.get(name[4:], 0) for name in TERMS]
    by_situation = [_CAPTURING if name.startswith("x_") else _ARRIVING for name in SITUATIONS]
    kindless = [re.sub(f"_({'|'.join(KINDS)})_", "_", name) for name in CUES]
    return Weights(
        [by_term.copy() for _ in STAGES],
        [[0] * len(LINKS) for _ in UNITS],
        [[cues.get(name, 0) for name in kindless] for cues in by_situation],
    )
