"""The features of a step, from which the policy scores it without making it.

Its target and its origin have the same features: the node's pattern (see rules/patterns.pxd), the
rows of the line tuples that end there (see eval/tuples.py), and motifs, which are bitboards that
the node may be in. Features are numbered as gold sees them.
"""

from kmcore.morris.eval.threats cimport ThreatInfo, Threats, potential_squares
from kmcore.morris.eval.tuple_tables cimport ROWS, swap_digits
from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, pop_lsb
from kmcore.morris.rules.patterns cimport MILL_PATTERNS, NODE_KINDS, PATTERNS, empty_pattern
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
    LATE_PLACING_DIVISOR = 5  # the last fifth of the pieces are placed late
    TWO_OF_GOLD = 4  # a mill's two digits in a pattern

    # A line tuple's row has a weight for each end of the line, and one for a slide along it.
    LINE_WEIGHTS = 3
    ALONG = 2

    # Where each block of a bucket's features starts.
    BY_TARGET_PATTERN = 0
    BY_ORIGIN_PATTERN = BY_TARGET_PATTERN + PATTERNS
    BY_LINE = BY_ORIGIN_PATTERN + PATTERNS
    BY_TARGET_MOTIF = BY_LINE + ROWS * LINE_WEIGHTS
    BY_ORIGIN_MOTIF = BY_TARGET_MOTIF + MOTIFS
    POLICY_FEATURES = BY_ORIGIN_MOTIF + MOTIFS


cdef extern from "morris/rules/dimensions.h":
    enum:
        ACTIVE_MOTIFS "KM_MOTIFS"  # those that this build finds


cdef inline int pattern_digits(int pattern) noexcept nogil:
    cdef int kind = NODE_KINDS - 1
    while empty_pattern(kind) > pattern:
        kind -= 1
    return pattern - empty_pattern(kind)


cdef inline int swap_pattern(int pattern) noexcept nogil:
    cdef int digits = pattern_digits(pattern)
    return pattern - digits + swap_digits(digits)


cdef inline bint closes_mill(int pattern) noexcept nogil:
    """Whether a piece of gold's would, on a node with that pattern."""
    cdef int digits = pattern_digits(pattern)
    while digits and digits % MILL_PATTERNS != TWO_OF_GOLD:
        digits //= MILL_PATTERNS
    return digits != 0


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
