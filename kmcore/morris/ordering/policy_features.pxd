"""The features of a step, from which the policy scores it without making it.

Its target and its origin have the same features. Most are counts that follow from the node's
pattern (see rules/patterns.pxd). The rest are motifs: bitboards that the node may be in.
"""

from kmcore.morris.eval.extract cimport LATE_PLACING_DIVISOR
from kmcore.morris.eval.threats cimport ThreatInfo, Threats, potential_squares
from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, pop_lsb
from kmcore.morris.rules.patterns cimport NODE_KINDS
from kmcore.morris.rules.position cimport PLACING, SLIDING, Position, Side
from kmcore.morris.rules.tables cimport SQUARE_BITS, Node, Tables

cpdef enum PolicyBucket:  # each has its own weights
    # The side to move places, or slides or flies against an enemy who slides or flies.
    PLACE
    PLACE_LATE
    SLIDE_SLIDE
    SLIDE_FLY
    FLY_SLIDE
    FLY_FLY
    # The same, for a capture.
    X_PLACE
    X_PLACE_LATE
    X_SLIDE_SLIDE
    X_SLIDE_FLY
    X_FLY_SLIDE
    X_FLY_FLY

cpdef enum Motif:
    OUR_SUPPORT  # beside the gap of an open two
    OUR_THREAT  # the pieces that are ready to close a mill
    THEIR_THREAT
    # The rest are for the cube alone.
    THEIR_SUPPORT
    OUR_MAJOR_THREAT  # a square or a face that can be completed
    THEIR_MAJOR_THREAT
    OUR_POTENTIAL_SQUARE
    THEIR_POTENTIAL_SQUARE

cdef enum:
    POLICY_BUCKETS = 12
    MOTIFS = 8
    # A mill's occupancy is what stands on a node's two partners there, in either order.
    OCCUPANCIES = 6
    # Where each block of features starts. They count a node's mills by occupancy, crossed with:
    BY_KIND = 0  # the node's kind
    BY_OTHER_MILL = BY_KIND + NODE_KINDS * OCCUPANCIES  # the occupancy of each other mill
    BY_NEIGHBOUR = BY_OTHER_MILL + OCCUPANCIES * (OCCUPANCIES + 1) // 2  # each one outside the mill
    PATTERN_FEATURES = BY_NEIGHBOUR + 3 * OCCUPANCIES
    NODE_FEATURES = PATTERN_FEATURES + MOTIFS


cdef extern from "morris/rules/dimensions.h":
    enum:
        ACTIVE_MOTIFS "KM_MOTIFS"  # those that this build finds


cdef void count_pattern_features(int pattern, int player, signed char* counts) noexcept
cdef bint closes_mill(int pattern, int player) noexcept


cdef inline int policy_bucket(
    const Tables* tables, const Position* pos, const ThreatInfo* info
) noexcept nogil:
    cdef int bucket = <int>SLIDE_SLIDE + 2 * (info.us.phase > SLIDING) + (info.them.phase > SLIDING)
    cdef bint late
    if info.us.phase == PLACING:
        late = pos.sides[pos.side_to_move].in_hand * LATE_PLACING_DIVISOR <= tables.pieces
        bucket = PLACE_LATE if late else PLACE
    return bucket + (<int>X_PLACE if pos.captures_owed else 0)


cdef inline void find_motifs(
    const Tables* tables, const Position* pos, const ThreatInfo* info, Bitboard* motifs
) noexcept nogil:
    cdef const Side* us = &pos.sides[pos.side_to_move]
    cdef const Side* them = &pos.sides[1 - pos.side_to_move]
    motifs[<int>OUR_SUPPORT] = info.us.supports
    motifs[<int>OUR_THREAT] = _attackers(tables, us, &info.us)
    motifs[<int>THEIR_THREAT] = _attackers(tables, them, &info.them) if pos.captures_owed else 0
    if WIDE:
        motifs[<int>THEIR_SUPPORT] = info.them.supports
        motifs[<int>OUR_POTENTIAL_SQUARE] = _square_nodes(tables, potential_squares(tables, us))
        motifs[<int>THEIR_POTENTIAL_SQUARE] = _square_nodes(tables, potential_squares(tables, them))
        motifs[<int>OUR_MAJOR_THREAT] = _major_threats(tables, &info.us)
        motifs[<int>THEIR_MAJOR_THREAT] = _major_threats(tables, &info.them)


cdef inline Bitboard _attackers(
    const Tables* tables, const Side* side, const Threats* threats
) noexcept nogil:
    """The pieces that take part in a mill threat."""
    if threats.phase != SLIDING:
        return threats.in_twos
    cdef Bitboard found = 0, gaps = threats.mills
    cdef const Node* gap
    while gaps:
        gap = &tables.nodes[pop_lsb(&gaps)]
        found |= gap.partners & threats.in_twos | gap.neighbours & side.pieces
    return found


cdef inline Bitboard _square_nodes(const Tables* tables, Counters squares) noexcept nogil:
    cdef Bitboard found = 0
    while squares:
        found |= tables.squares[pop_lsb(&squares) // SQUARE_BITS]
    return found


cdef inline Bitboard _major_threats(const Tables* tables, const Threats* threats) noexcept nogil:
    cdef Bitboard found = 0, gaps = threats.squares
    cdef int face
    while gaps:
        found |= _square_nodes(tables, tables.nodes[pop_lsb(&gaps)].square_counts)
    for face in range(tables.face_count if threats.kos else 0):
        found |= tables.faces[face] if tables.faces[face] & threats.kos else 0
    return found
