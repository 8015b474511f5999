"""Threat detection: the counterpart of a chess engine's attack maps.

It finds what a side could do if it were to move. Evaluation, move ordering, the medium level and
hints all read it. An open two is a mill with two of the side's pieces and an empty node, its gap.
"""

from libc.stdint cimport uint64_t

from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, Vector, as_vector, lsb, pop_lsb
from kmcore.morris.rules.position cimport SLIDING, Position, Side, empty_nodes, material
from kmcore.morris.rules.tables cimport (
    AXES,
    FACE_BITS,
    FACE_SIZE,
    SQUARE_BITS,
    Tables,
    neighbours_of,
)


cdef struct Threats:  # of one side
    int phase
    # Empty nodes:
    Bitboard gaps
    Bitboard closable  # the gaps that a third piece stands beside
    Bitboard mills  # the gaps that a piece can reach in one step
    Bitboard squares  # those of them that close a square
    Bitboard kos  # or complete a face
    Bitboard potential_twos  # where one more piece would make an open two
    Bitboard forks  # or two of them
    # The side's pieces:
    Bitboard in_twos  # open ones
    Bitboard in_mills
    # The enemy's:
    Bitboard blockers  # on the third node of a two
    Bitboard pinned  # the blockers that a third piece waits beside
    # Any nodes:
    Bitboard adjacent  # to a piece
    Bitboard supports  # beside a gap, and not part of an open two


cdef struct ThreatInfo:  # computed once for a position
    Threats us  # the side to move
    Threats them
    Bitboard empty
    Bitboard beside_empty


cdef inline void compute_threat_info(
    const Tables* tables, const Position* pos, ThreatInfo* info
) noexcept nogil:
    cdef const Side* us = &pos.sides[pos.side_to_move]
    cdef const Side* them = &pos.sides[1 - pos.side_to_move]
    cdef const Vector* ours = as_vector(us.partners)
    cdef const Vector* theirs = as_vector(them.partners)
    cdef Vector beside = <Vector><Bitboard>0
    cdef int axis
    for axis in range(AXES):
        beside |= as_vector(tables.on_axis)[axis] & ~(ours[2 * axis] | theirs[2 * axis])
        beside |= as_vector(tables.middles)[axis] & ~(ours[2 * axis + 1] | theirs[2 * axis + 1])
    info.empty, info.beside_empty = empty_nodes(tables, pos), <Bitboard>beside
    find_threats(tables, us, them, &info.us)
    find_threats(tables, them, us, &info.them)


cdef inline Bitboard forcing_targets(const ThreatInfo* info) noexcept nogil:
    """Where a step would close a mill or block one."""
    return info.us.mills | info.them.mills


cdef inline void find_threats(
    const Tables* tables, const Side* us, const Side* them, Threats* threats
) noexcept nogil:
    cdef const Vector* ours = as_vector(us.partners)
    cdef const Vector* theirs = as_vector(them.partners)
    cdef Vector pieces = as_vector(&us.pieces)[0], enemies = as_vector(&them.pieces)[0]
    cdef Vector empty = ~(pieces | enemies)
    # Of a node's partners along one axis: both are ours, one is and the other is empty, or a
    # neighbour is. The plurals are their unions over the axes.
    cdef Vector two, one, neighbour, twos, ones, neighbours, double_ones, supported_twos
    cdef int axis
    twos = ones = neighbours = double_ones = supported_twos = <Vector><Bitboard>0
    for axis in range(AXES):
        two = ours[2 * axis] & ours[2 * axis + 1]
        one = (ours[2 * axis] ^ ours[2 * axis + 1]) & ~(theirs[2 * axis] | theirs[2 * axis + 1])
        neighbour = ours[2 * axis] | ours[2 * axis + 1] & as_vector(tables.middles)[axis]
        supported_twos |= two & neighbours | twos & neighbour
        double_ones |= one & ones
        twos, ones, neighbours = twos | two, ones | one, neighbours | neighbour
    threats.phase = us.phase
    threats.gaps = <Bitboard>(twos & empty)
    threats.closable = <Bitboard>(supported_twos & empty)
    threats.potential_twos = <Bitboard>(ones & empty)
    threats.forks = <Bitboard>(double_ones & empty)
    threats.in_twos = <Bitboard>(ones & pieces)
    threats.in_mills = <Bitboard>(twos & pieces)
    threats.blockers = <Bitboard>(twos & enemies)
    threats.pinned = <Bitboard>(supported_twos & enemies)
    threats.adjacent = <Bitboard>neighbours
    threats.mills = threats.closable if threats.phase == SLIDING else threats.gaps
    threats.supports = neighbours_of(tables, threats.gaps) & ~threats.in_twos
    if WIDE:
        _find_squares_and_kos(tables, us, threats)


cdef inline void _find_squares_and_kos(
    const Tables* tables, const Side* side, Threats* threats
) noexcept nogil:
    cdef Counters counts = side.square_counts
    cdef Counters sevens = counts & counts >> 1 & counts >> 2 & tables.square_ones
    cdef Bitboard square
    cdef int face
    threats.squares = threats.kos = 0
    while sevens:
        square = tables.squares[pop_lsb(&sevens) // SQUARE_BITS]
        threats.squares |= _reachable_gap(tables, side, threats, square)
    if any_face_has(side, FACE_SIZE - 1):
        for face in range(tables.face_count):
            if pieces_on_face(side, face) == FACE_SIZE - 1:
                threats.kos |= _reachable_gap(tables, side, threats, tables.faces[face])


cdef inline Bitboard _reachable_gap(
    const Tables* tables, const Side* side, const Threats* threats, Bitboard group
) noexcept nogil:
    """The last node of a square or a face, if a piece from outside it can arrive there."""
    cdef Bitboard gap = group & threats.gaps, outside = side.pieces & ~group
    if gap and threats.phase == SLIDING:
        outside &= tables.nodes[lsb(gap)].neighbours
    return gap if outside or side.in_hand else 0


cdef inline bint any_face_has(const Side* side, int at_least) noexcept nogil:
    """A SWAR comparison: the addition carries into bit 5 of each counter that is high enough."""
    cdef uint64_t ones = 0x010101010101
    return WIDE and ((side.face_counts + (32 - at_least) * ones) & (32 * ones)) != 0


cdef inline bint ko_danger(const Tables* tables, const Position* pos) noexcept nogil:
    """Whether a side is within three pieces of a face, and no one can fly in to stop it."""
    cdef const Side* gold = &pos.sides[0]
    cdef const Side* coral = &pos.sides[1]
    return (any_face_has(gold, FACE_SIZE - 3) or any_face_has(coral, FACE_SIZE - 3)) and (
        min(material(gold), material(coral)) >= tables.flies_below
    )


cdef inline int pieces_on_face(const Side* side, int face) noexcept nogil:
    return side.face_counts >> face * FACE_BITS & (1 << FACE_BITS) - 1


cdef inline int pieces_on_square(const Side* side, int square) noexcept nogil:
    return <uint64_t>(side.square_counts >> square * SQUARE_BITS) & (1 << SQUARE_BITS) - 1


cdef inline Counters potential_squares(const Tables* tables, const Side* side) noexcept nogil:
    """The lowest bit of each square's counter that stands at five or more."""
    return (side.square_counts + 3 * tables.square_ones) >> 3 & tables.square_ones
