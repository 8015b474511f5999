"""The evaluation function: a small quantised network.

Its inputs are the accumulator, after a ReLU, and the features of features.pxd. They pass through
one hidden ReLU layer, and also reach the output directly. Each game stage has its own last layer.
evaluate.pyx refuses weights with which any sum here could overflow.
"""

from libc.stdint cimport INT16_MAX, int16_t, int32_t

from kmcore.morris.eval.accumulator cimport EMBEDDING_SIZE, Accumulator, Embeddings
from kmcore.morris.eval.extract cimport extract_features, stage_of
from kmcore.morris.eval.features cimport ACTIVE_FEATURES, BUCKETS, FEATURES, STAGES, Count
from kmcore.morris.eval.threats cimport ThreatInfo
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.simd cimport (
    LANES,
    Dot,
    add_layer,
    biased_relu,
    clipped_relu,
    dot_clipped,
    dot_total,
    dot_zero,
    simd_copy,
)
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT, Tables

cdef enum:
    POOLED = 2 * EMBEDDING_SIZE  # the accumulator's sums: the side to move's, then the enemy's
    HIDDEN_FEATURES = 40  # of each side, that the hidden layer reads; the rest are too rare
    HIDDEN_INPUTS = POOLED + 2 * HIDDEN_FEATURES
    NEURONS = 32

    # Fixed-point scales.
    POOLED_SHIFT = 2
    NEURON_SHIFT = 7
    MAX_NEURON = 8191
    OUTPUT_SHIFT = 10
    WEIGHTS_PER_POINT = 10  # the features' direct weights are in thousandths of a piece

    MAX_EVAL = 15000
    DAMPING_PLIES = 200  # without progress, after which an advantage would be damped to nothing


cdef struct StageWeights:
    # For the features of the side to move, and then the enemy's:
    int16_t[2 * FEATURES] linear
    int16_t[2 * FEATURES] clipped_at_1
    int16_t[2 * FEATURES] clipped_at_2
    int16_t[POOLED + NEURONS] outputs
    int32_t[NEURONS] biases
    int32_t tempo
    int32_t bucket
    char[56] padding  # so that no vector straddles two cache lines


cdef struct EvalWeights:
    StageWeights[STAGES] stages
    int16_t[BUCKETS][HIDDEN_INPUTS * NEURONS] hidden  # in the order that `add_layer` reads
    int16_t[POOLED] pooled_biases
    Embeddings embeddings


cdef class Evaluator:
    cdef EvalWeights* weights
    cdef object memory


cdef inline int evaluate(
    const Tables* tables,
    const EvalWeights* weights,
    const Position* pos,
    const ThreatInfo* info,
    const Accumulator* accumulator,
) noexcept nogil:
    """The raw score of an unfinished position for the side to move, in hundredths of a piece."""
    cdef const StageWeights* stage = &weights.stages[stage_of(pos)]
    cdef Count[2 * FEATURES] counts
    cdef int16_t[POOLED + NEURONS] activations
    cdef int side, start
    extract_features(tables, pos, info, counts)
    for side in range(2):
        start = side * EMBEDDING_SIZE
        biased_relu(
            activations + start,
            &accumulator.sums[(side ^ pos.side_to_move) * EMBEDDING_SIZE],
            &weights.pooled_biases[start],
            POOLED_SHIFT,
            EMBEDDING_SIZE // LANES,
        )
    _hidden_layer(weights.hidden[stage.bucket], stage, counts, activations)
    cdef int score = (stage.tempo + _linear_terms(stage, counts)) // <int>WEIGHTS_PER_POINT
    score += _output_layer(stage, activations)
    return max(-<int>MAX_EVAL, min(score, <int>MAX_EVAL))


cdef inline int damped(int raw_eval, const Position* pos) noexcept nogil:
    """Scale toward a draw as the no-progress count rises, as chess engines do for the fifty-move
    rule, so that the leader prefers to capture. Keys omit that count, so caches hold raw scores.
    """
    cdef int plies = min(pos.no_progress, <int>NO_PROGRESS_LIMIT)
    return raw_eval * (DAMPING_PLIES - plies) // <int>DAMPING_PLIES


cdef inline void _hidden_layer(
    const int16_t* matrix, const StageWeights* stage, const Count* counts, int16_t* activations
) noexcept nogil:
    """Reads the pooled activations, and writes the neurons' after them."""
    cdef int32_t[NEURONS] sums
    cdef int side, features = min(<int>ACTIVE_FEATURES, <int>HIDDEN_FEATURES)
    simd_copy(sums, stage.biases, sizeof(sums))
    add_layer(sums, NEURONS, activations, POOLED, matrix)
    matrix += POOLED * NEURONS
    for side in range(2):
        add_layer(sums, NEURONS, counts + side * FEATURES, features, matrix)
        matrix += HIDDEN_FEATURES * NEURONS
    clipped_relu(activations + <int>POOLED, sums, NEURON_SHIFT, MAX_NEURON, NEURONS // LANES)


cdef inline int _output_layer(const StageWeights* stage, const int16_t* activations) noexcept nogil:
    cdef Dot dot = dot_zero()
    cdef int vector
    for vector in range((POOLED + NEURONS) // LANES):
        dot = dot_clipped(
            dot, activations + vector * LANES, INT16_MAX, &stage.outputs[vector * LANES]
        )
    return dot_total(dot) >> OUTPUT_SHIFT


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
