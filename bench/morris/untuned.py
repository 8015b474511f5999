"""Weights set by common sense alone: the tuner's starting point, and a baseline for matches."""

from kmcore.morris.weights import CUES, FEATURES, SITUATIONS, STAGES, Weights

_EVALUATION = {
    "pieces": 1000,
    "slides": 20,
    "slides_lacking": -100,
    "mills": 100,
    "open_ones": 20,
    "open_twos": 100,
    "threat": 200,
    "second_threat": 300,
    "running_mill": 500,
    "fork": 150,
    "sixes": 200,
    "sevens": 500,
    "squares": 1000,
    "square_threat": 1000,
    "face_progress": 200,
    "ko_threat": 3000,
}
_ARRIVING = {
    "to_mill_0_to_0": 20,
    "to_mill_1_to_0": 80,
    "to_mill_0_to_1": 50,
    "to_mill_2_to_0": 100,
    "to_foe_threat": 400,
    "to_own_big_threat": 500,
    "to_foe_big_threat": 500,
    "to_own_fork_or_closer": 100,
    "from_mill_2_to_0": -100,
    "from_mill_1_to_2": -200,
    "from_mill_3_to_0": 80,
    "from_own_big_threat": -500,
    "from_own_guarded_mill": -100,
}
_CAPTURING = {
    "to_mill_0_to_1": 30,
    "to_mill_0_to_2": 100,
    "to_mill_2_to_1": 150,
    "to_mill_0_to_3": -50,
    "to_foe_threat": 300,
    "to_foe_big_threat": 500,
    "to_foe_fork_or_closer": 200,
}


def untuned_weights() -> Weights:
    signs = {"own": 1, "foe": -1}
    by_feature = [signs[name[:3]] * _EVALUATION.get(name[4:], 0) for name in FEATURES]
    by_situation = [_CAPTURING if name.startswith("x_") else _ARRIVING for name in SITUATIONS]
    return Weights(
        [by_feature.copy() for _ in STAGES],
        [[cues.get(name, 0) for name in CUES] for cues in by_situation],
    )
