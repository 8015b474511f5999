"""The weights of one board, and the evaluation that uses them."""

from libc.stdint cimport int16_t

from kmcore.morris.counting cimport count_features, stage_of
from kmcore.morris.cues cimport SITUATIONS, Policy
from kmcore.morris.features cimport FEATURES, STAGES, Count
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport Tables
from kmcore.morris.threats cimport Survey

cdef enum:
    WEIGHTS_PER_POINT = 10  # weights are thousandths of a piece, and scores hundredths
    MAX_EVALUATION = 15000
    # An advantage fades to nothing over this many quiet steps, so whoever has it makes progress.
    FADE_STEPS = 200


cdef struct Weights:
    int16_t[STAGES][2 * FEATURES] evaluation
    Policy[SITUATIONS] policies


cdef class Judge:
    cdef Weights weights


cdef inline int evaluate(
    const Tables* tables, const Weights* weights, const Position* position, const Survey* survey
) noexcept nogil:
    """The worth of an unfinished position to the mover, in hundredths of a piece."""
    cdef const int16_t* by_feature = weights.evaluation[stage_of(tables, position)]
    cdef Count[FEATURES] own, enemy
    cdef int index, total = 0
    count_features(tables, position, survey, position.mover, own)
    count_features(tables, position, survey, 1 - position.mover, enemy)
    for index in range(FEATURES):
        total += own[index] * by_feature[index] + enemy[index] * by_feature[FEATURES + index]
    total = max(-MAX_EVALUATION, min(total // WEIGHTS_PER_POINT, MAX_EVALUATION))
    return total * (FADE_STEPS - min(position.quiet, FADE_STEPS // 2)) // FADE_STEPS
