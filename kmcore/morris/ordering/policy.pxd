"""The move-ordering policy: a sparse linear softmax model, fitted to the search's own choices.

A step's score is its logit, in 32nds. Its target and its origin each add a weight for the node's
pattern, one for the row of each line tuple that ends there, and one for each motif. A slide adds
one more for the line that it runs along. Weights are int8, so no quiet step can reach
FORCING_SCORE.
"""

from libc.stdint cimport int16_t, int8_t

from kmcore.morris.eval.tuple_tables cimport ROWS
from kmcore.morris.ordering.policy_features cimport ACTIVE_MOTIFS, LINE_WEIGHTS, MOTIFS
from kmcore.morris.rules.bitboard cimport Bitboard, pop_lsb
from kmcore.morris.rules.patterns cimport PATTERNS


cdef struct NodeWeights:
    int16_t[MOTIFS] motifs
    int16_t[2][PATTERNS] patterns  # by side to move


cdef struct PolicyWeights:
    NodeWeights target
    NodeWeights origin
    int8_t[2][ROWS * LINE_WEIGHTS] lines  # by side to move, and then by row


cdef class Policy:
    cdef PolicyWeights* weights  # by bucket
    cdef object memory


cdef inline void add_bonus(int16_t* bonuses, Bitboard nodes, int amount) noexcept nogil:
    while nodes:
        bonuses[pop_lsb(&nodes)] += amount


cdef inline void add_motif_bonuses(
    int16_t* bonuses, Bitboard nodes, const Bitboard* motifs, const NodeWeights* weights
) noexcept nogil:
    cdef int motif
    for motif in range(ACTIVE_MOTIFS):
        if weights.motifs[motif]:
            add_bonus(bonuses, motifs[motif] & nodes, weights.motifs[motif])
