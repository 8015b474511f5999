"""The move-ordering policy: a linear softmax model, fitted to the search's own choices.

A step's score is its logit, in hundredths. The weights of the pattern features are summed in
advance for every pattern, so each end of a step costs one look-up and its motifs.
"""

from libc.stdint cimport int16_t

from kmcore.morris.ordering.policy_features cimport ACTIVE_MOTIFS, MOTIFS
from kmcore.morris.rules.bitboard cimport Bitboard, pop_lsb
from kmcore.morris.rules.patterns cimport PATTERNS


cdef struct NodeWeights:
    int16_t[MOTIFS] motifs
    int16_t[2][PATTERNS] patterns  # by side to move


cdef struct PolicyWeights:
    NodeWeights target
    NodeWeights origin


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
