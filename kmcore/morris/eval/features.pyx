"""Exposes the evaluation's features to the tuner and to tests."""

from kmcore.morris.eval.extract cimport extract_features, stage_of
from kmcore.morris.eval.threats cimport ThreatInfo, compute_threat_info
from kmcore.morris.rules.board cimport Board

INPUT_BUCKET_OF_STAGE = (0, 0, 0, 1, 1, 2, 1, 1, 2, 3, 3, 4)
INPUT_COUNT = INPUTS
NEURON_COUNT = NEURONS


def features_of(Board board not None):
    """The position's stage, and the counts of the side to move followed by the enemy's."""
    cdef Count[2 * FEATURES] counts
    cdef ThreatInfo info
    compute_threat_info(board.tables, board.pos, &info)
    extract_features(board.tables, board.pos, &info, counts)
    return stage_of(board.tables, board.pos), counts
