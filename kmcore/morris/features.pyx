"""Shows the features of features.pxd to the tuner and to tests."""

from kmcore.morris.board cimport Board
from kmcore.morris.counting cimport count_features, stage_of
from kmcore.morris.threats cimport Survey, make_survey

PHASE_OF_STAGE = (0, 0, 0, 1, 1, 2, 1, 1, 2, 3, 3, 4)
UNIT_COUNT = UNITS
UNIT_INPUTS = INPUTS


def features_of(Board board not None):
    """The position's stage, and the counts of the mover followed by those of the enemy."""
    cdef Count[2 * FEATURES] counts
    cdef Survey survey
    make_survey(board.tables, board.now, &survey)
    count_features(board.tables, board.now, &survey, counts)
    return stage_of(board.tables, board.now), counts
