"""Untuned weights, set by common sense: where training starts, and a baseline for matches."""

import math
from itertools import pairwise

import numpy as np

from kmcore.morris.eval.features import Feature
from kmcore.morris.ordering.policy_features import LAYOUT, PATTERN_STARTS, Motif
from tools.morris.training.factorisation import Numbers, digits_of
from tools.optimiser import Floats

# In hundredths of a piece, by feature and the count at which it is clipped, if any.
_LINEAR = {
    (Feature.MATERIAL, 0): 100,
    (Feature.MOBILITY, 0): 2,
    (Feature.MOBILITY, 2): 10,
    (Feature.MILL_PIECES, 0): 3,
    (Feature.POTENTIAL_TWOS, 0): 1,
    (Feature.OPEN_TWOS, 0): 10,
    (Feature.MILL_THREATS, 1): -30,
    (Feature.MILL_THREATS, 2): 50,
    (Feature.RUNNING_MILLS, 1): 50,
    (Feature.FORKS, 1): 15,
    (Feature.SQUARE_SIXES, 0): 20,
    (Feature.SQUARE_SEVENS, 0): 50,
    (Feature.SQUARES, 0): 100,
    (Feature.SQUARE_THREATS, 1): 100,
    (Feature.FACE_PROGRESS, 0): 20,
    (Feature.KO_THREATS, 1): 300,
}

# In logits, for each of a node's mills, by how many of its partners there are ours and theirs.
_TARGET = {(0, 0): 0.2, (1, 0): 0.8, (0, 1): 0.5, (2, 0): 1}
_ORIGIN = {(1, 0): -1, (0, 2): -2, (2, 0): 0.8}
_CAPTURED = {(0, 0): 0.3, (0, 1): 1, (2, 0): 1.5, (0, 2): -0.5}
_MAJOR_THREAT, _THREAT = 4, 3


def linear_prior() -> Floats:
    """By clipping, side and feature."""
    points = np.zeros((3, 2, len(Feature)), np.float32)
    for (feature, clipping), weight in _LINEAR.items():
        points[clipping, :, feature] = weight, -weight
    return points


def policy_prior(is_capture: bool) -> Floats:
    logits = np.zeros(LAYOUT["features"], np.float32)
    targets, origins = logits[LAYOUT["target_motif"] :], logits[LAYOUT["origin_motif"] :]
    targets[Motif.THEIR_MAJOR_THREAT] = _MAJOR_THREAT
    if is_capture:
        targets[Motif.THEIR_THREAT] = _THREAT
    else:
        targets[Motif.OUR_MAJOR_THREAT] = _MAJOR_THREAT
        origins[Motif.OUR_MAJOR_THREAT] = -_MAJOR_THREAT
    for block, by_mill in (
        ("target_pattern", _CAPTURED if is_capture else _TARGET),
        ("origin_pattern", {} if is_capture else _ORIGIN),
    ):
        for start, size, digits in pattern_kinds():
            ours, theirs = ((digits == owner).reshape(size, -1, 2).sum(axis=2) for owner in (1, 2))
            for (our_count, their_count), logit in by_mill.items():
                mills = ((ours == our_count) & (theirs == their_count)).sum(axis=1)
                logits[LAYOUT[block] + start :][:size] += logit * mills
    return logits


def pattern_kinds() -> list[tuple[int, int, Numbers]]:
    """For each kind of node: its first pattern, how many it has, and their digits."""
    return [
        (start, end - start, digits_of(round(math.log(end - start, 3))))
        for start, end in pairwise(PATTERN_STARTS)
    ]
