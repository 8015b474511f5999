"""The evaluation function: linear in the features, plus one hidden layer on the cube.

The weights are quantised to int16, and each game stage has its own.
"""

from libc.stdint cimport INT16_MAX, int16_t

from kmcore.morris.eval.extract cimport extract_features, stage_of
from kmcore.morris.eval.features cimport (
    ACTIVE_FEATURES,
    FEATURES,
    INPUT_BUCKETS,
    INPUTS,
    NEURONS,
    STAGES,
    Count,
)
from kmcore.morris.eval.threats cimport ThreatInfo
from kmcore.morris.rules.bitboard cimport WIDE
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.simd cimport (
    LANES,
    Dot,
    dot_clipped,
    dot_total,
    dot_zero,
    multiply_add,
    simd_copy,
)
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT, Tables

cdef enum:
    WEIGHTS_PER_POINT = 10  # weights are thousandths of a piece, and scores hundredths
    OUTPUT_SHIFT = 10  # the hidden layer's output weights have this many more bits of fraction
    MAX_EVAL = 15000
    DAMPING_PLIES = 200  # without progress, after which an advantage would be damped to nothing


cdef struct StageWeights:
    # For the features of the side to move, and then the enemy's:
    int16_t[2 * FEATURES] linear
    int16_t[2 * FEATURES] clipped_at_1
    int16_t[2 * FEATURES] clipped_at_2
    int16_t[NEURONS] biases
    int16_t[NEURONS] outputs
    int tempo
    int input_bucket
    char[56] padding  # so that no vector straddles two cache lines


cdef struct EvalWeights:
    StageWeights[STAGES] stages
    int16_t[INPUT_BUCKETS][2][INPUTS][NEURONS] inputs


cdef class Evaluator:
    cdef EvalWeights* weights
    cdef object memory


cdef inline int evaluate(
    const Tables* tables, const EvalWeights* weights, const Position* pos, const ThreatInfo* info
) noexcept nogil:
    """The raw score of an unfinished position for the side to move, in hundredths of a piece."""
    cdef const StageWeights* stage = &weights.stages[stage_of(tables, pos)]
    cdef Count[2 * FEATURES] counts
    extract_features(tables, pos, info, counts)
    cdef int total = stage.tempo + _linear_terms(stage, counts)
    cdef int limit = MAX_EVAL * WEIGHTS_PER_POINT
    if WIDE:
        total += _hidden_layer(weights, stage, counts)
    return max(-limit, min(total, limit)) // <int>WEIGHTS_PER_POINT


cdef inline int damped(int raw_eval, const Position* pos) noexcept nogil:
    """Scale toward a draw as the no-progress count rises, as chess engines do for the fifty-move
    rule, so that the leader prefers to capture. Keys omit that count, so caches hold raw scores.
    """
    cdef int plies = min(pos.no_progress, <int>NO_PROGRESS_LIMIT)
    return raw_eval * (DAMPING_PLIES - plies) // <int>DAMPING_PLIES


cdef inline int _linear_terms(const StageWeights* stage, const Count* counts) noexcept nogil:
    """The clipped terms let a feature's first and second instances differ from the rest."""
    cdef Dot dot = dot_zero()
    cdef int side, vector, start
    for side in range(2):
        for vector in range(ACTIVE_FEATURES // LANES):
            start = side * FEATURES + vector * LANES
            dot = dot_clipped(dot, counts + start, INT16_MAX, &stage.linear[start])
            dot = dot_clipped(dot, counts + start, 1, &stage.clipped_at_1[start])
            dot = dot_clipped(dot, counts + start, 2, &stage.clipped_at_2[start])
    return dot_total(dot)


cdef inline int _hidden_layer(
    const EvalWeights* weights, const StageWeights* stage, const Count* counts
) noexcept nogil:
    """One ReLU layer over the features. It is negated, min(x, 0), to reuse `dot_clipped`."""
    cdef int16_t[NEURONS] accumulator
    cdef Dot dot = dot_zero()
    cdef int side, index, vector
    simd_copy(accumulator, stage.biases, sizeof(accumulator))
    for index in range(INPUTS):
        for side in range(2):
            multiply_add(
                accumulator,
                weights.inputs[stage.input_bucket][side][index],
                counts[side * FEATURES + index],
                NEURONS // LANES,
            )
    for vector in range(NEURONS // LANES):
        dot = dot_clipped(dot, accumulator + vector * LANES, 0, &stage.outputs[vector * LANES])
    return dot_total(dot) >> OUTPUT_SHIFT
