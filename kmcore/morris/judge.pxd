"""The weights of one board, and the evaluation that uses them."""

from libc.stdint cimport INT16_MAX, int16_t

from kmcore.morris.counting cimport count_features, stage_of
from kmcore.morris.cues cimport SITUATIONS, Policy
from kmcore.morris.features cimport COUNTED, FEATURES, INPUTS, PHASES, STAGES, UNITS, Count
from kmcore.morris.position cimport Position
from kmcore.morris.rows cimport ROW, Sum, add_capped, add_multiple, copy, no_sum, total_of
from kmcore.morris.rules cimport QUIET_LIMIT, Tables
from kmcore.morris.sets cimport WIDE
from kmcore.morris.threats cimport Survey

cdef enum:
    WEIGHTS_PER_POINT = 10  # weights are thousandths of a piece, and scores hundredths
    OUTPUT_BITS = 10  # those of the units' outputs are finer by this much
    MAX_EVALUATION = 15000
    # An advantage fades to nothing over this many quiet steps, so whoever has it makes progress.
    FADE_STEPS = 200


cdef struct StageWeights:
    # For the mover's features and then the enemy's:
    int16_t[2 * FEATURES] each
    int16_t[2 * FEATURES] first  # what the first one is worth on top of that
    int16_t[2 * FEATURES] first_two  # and each of the first two
    int16_t[UNITS] biases
    int16_t[UNITS] outputs
    int turn
    int phase
    char[56] padding  # so that no row straddles two cache lines


cdef struct Weights:
    StageWeights[STAGES] stages
    int16_t[PHASES][2][INPUTS][UNITS] inputs
    Policy[SITUATIONS] policies


cdef class Judge:
    cdef Weights* weights
    cdef object memory


cdef inline int evaluate(
    const Tables* tables, const Weights* weights, const Position* position, const Survey* survey
) noexcept nogil:
    """The worth of an unfinished position to the mover, in hundredths of a piece."""
    cdef const StageWeights* stage = &weights.stages[stage_of(tables, position)]
    cdef Count[2 * FEATURES] counts
    count_features(tables, position, survey, counts)
    cdef int total = stage.turn + _weigh(stage, counts), most = MAX_EVALUATION * WEIGHTS_PER_POINT
    if WIDE:
        total += _weigh_together(weights, stage, counts)
    return max(-most, min(total, most)) // <int>WEIGHTS_PER_POINT


cdef inline int faded(int worth, const Position* position) noexcept nogil:
    return worth * (FADE_STEPS - min(position.quiet, <int>QUIET_LIMIT)) // <int>FADE_STEPS


cdef inline int _weigh(const StageWeights* stage, const Count* counts) noexcept nogil:
    cdef Sum sum = no_sum()
    cdef int side, row, start
    for side in range(2):
        for row in range(COUNTED // ROW):
            start = side * FEATURES + row * ROW
            sum = add_capped(sum, counts + start, INT16_MAX, &stage.each[start])
            sum = add_capped(sum, counts + start, 1, &stage.first[start])
            sum = add_capped(sum, counts + start, 2, &stage.first_two[start])
    return total_of(sum)


cdef inline int _weigh_together(
    const Weights* weights, const StageWeights* stage, const Count* counts
) noexcept nogil:
    """A layer of units, each a weighted sum of the counts that matters only while below zero."""
    cdef int16_t[UNITS] units
    cdef Sum sum = no_sum()
    cdef int side, index, row
    copy(units, stage.biases, sizeof(units))
    for index in range(INPUTS):
        for side in range(2):
            add_multiple(
                units,
                weights.inputs[stage.phase][side][index],
                counts[side * FEATURES + index],
                UNITS // ROW,
            )
    for row in range(UNITS // ROW):
        sum = add_capped(sum, units + row * ROW, 0, &stage.outputs[row * ROW])
    return total_of(sum) >> OUTPUT_BITS
