"""Loads the weights of policy.pxd, for both colours."""

from libc.string cimport memcpy

from kmcore.memory cimport Memory
from kmcore.morris.eval.tuple_tables cimport ZERO_ROW, swap_row
from kmcore.morris.ordering.movelist cimport MILL_BONUS
from kmcore.morris.ordering.policy_features cimport (
    BY_LINE,
    BY_ORIGIN_MOTIF,
    BY_ORIGIN_PATTERN,
    BY_TARGET_MOTIF,
    BY_TARGET_PATTERN,
    POLICY_BUCKETS,
    POLICY_FEATURES,
    PolicyBucket,
    closes_mill,
    swap_pattern,
)


cdef void load_node_weights(
    NodeWeights* weights, const int8_t* patterns, const int8_t* motifs, int mill_bonus
) noexcept:
    cdef int index, score
    for index in range(MOTIFS):
        weights.motifs[index] = motifs[index]
    for index in range(PATTERNS):
        score = patterns[index] + mill_bonus * closes_mill(index)
        weights.patterns[0][index] = weights.patterns[1][swap_pattern(index)] = score


cdef void load_bucket(PolicyWeights* weights, const int8_t* source, int mill_bonus) noexcept:
    load_node_weights(
        &weights.target, &source[BY_TARGET_PATTERN], &source[BY_TARGET_MOTIF], mill_bonus
    )
    load_node_weights(&weights.origin, &source[BY_ORIGIN_PATTERN], &source[BY_ORIGIN_MOTIF], 0)
    memcpy(weights.lines[0], &source[BY_LINE], ZERO_ROW * LINE_WEIGHTS)


cdef class Policy:
    """One board's policy. policy_features.pxd gives the order of a bucket's weights."""

    def __cinit__(self, bytes weights not None):
        cdef Memory memory = Memory(<int>POLICY_BUCKETS * sizeof(PolicyWeights))
        cdef const int8_t* source = <const int8_t*><const char*>weights
        cdef int bucket, row, swapped, mill_bonus, size = POLICY_BUCKETS * POLICY_FEATURES
        if len(weights) != size:
            raise ValueError(f"the weights' policy has {len(weights)} bytes, not {size}")
        self.memory, self.weights = memory, <PolicyWeights*>memory.start
        for bucket in range(POLICY_BUCKETS):
            mill_bonus = MILL_BONUS if bucket < PolicyBucket.X_PLACE else 0
            load_bucket(&self.weights[bucket], source + bucket * POLICY_FEATURES, mill_bonus)
        for row in range(ZERO_ROW):
            swapped = swap_row(row)
            for bucket in range(POLICY_BUCKETS):
                memcpy(
                    &self.weights[bucket].lines[1][swapped * LINE_WEIGHTS],
                    &self.weights[bucket].lines[0][row * LINE_WEIGHTS],
                    LINE_WEIGHTS,
                )
