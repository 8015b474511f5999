"""Loads the weights of policy.pxd, and sums them into a score for each pattern."""

from kmcore.memory cimport Memory
from kmcore.morris.ordering.movelist cimport MAX_PATTERN_SCORE, MILL_BONUS
from kmcore.morris.ordering.policy_features cimport (
    NODE_FEATURES,
    PATTERN_FEATURES,
    POLICY_BUCKETS,
    PolicyBucket,
    closes_mill,
    count_pattern_features,
)

# By side to move and pattern.
cdef signed char[2][PATTERNS][PATTERN_FEATURES] FEATURE_COUNTS
cdef bint[2][PATTERNS] CLOSES_MILL
cdef int player, pattern
for player in range(2):
    for pattern in range(PATTERNS):
        count_pattern_features(pattern, player, FEATURE_COUNTS[player][pattern])
        CLOSES_MILL[player][pattern] = closes_mill(pattern, player)


cdef int load_node_weights(NodeWeights* weights, values, int mill_bonus) except -1:
    cdef int16_t[PATTERN_FEATURES] by_feature = values[:PATTERN_FEATURES]
    cdef int player, pattern, feature, score
    weights.motifs = values[PATTERN_FEATURES:]
    for player in range(2):
        for pattern in range(PATTERNS):
            score = 0
            for feature in range(PATTERN_FEATURES):
                score += FEATURE_COUNTS[player][pattern][feature] * by_feature[feature]
            score = max(-MAX_PATTERN_SCORE, min(score, MAX_PATTERN_SCORE))
            weights.patterns[player][pattern] = score + mill_bonus * CLOSES_MILL[player][pattern]
    return 0


cdef class Policy:
    """One board's policy. weights/__init__.py gives the order of its weights."""

    def __cinit__(self, by_bucket):
        cdef Memory memory = Memory(<int>POLICY_BUCKETS * sizeof(PolicyWeights))
        cdef int bucket, mill_bonus
        self.memory, self.weights = memory, <PolicyWeights*>memory.start
        for bucket in range(POLICY_BUCKETS):
            values = by_bucket[bucket]
            mill_bonus = MILL_BONUS if bucket < PolicyBucket.X_PLACE else 0
            load_node_weights(&self.weights[bucket].target, values[:NODE_FEATURES], mill_bonus)
            load_node_weights(&self.weights[bucket].origin, values[NODE_FEATURES:], 0)
