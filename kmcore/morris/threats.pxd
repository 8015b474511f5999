"""What a player could do if it were their turn. The search, the levels and hints all read this."""

from libc.stdint cimport uint64_t

from kmcore.morris.position cimport SLIDING, Army, Position, free_nodes, in_play
from kmcore.morris.rules cimport AXES, FACE_BITS, FACE_SIZE, SQUARE_BITS, Tables, beside
from kmcore.morris.sets cimport WIDE, Lanes, Nodes, Set, first, in_lanes, pop_first


cdef struct Threats:
    int gait
    # Free nodes:
    Nodes gaps  # of the open twos, which are two of the player's pieces and a free node
    Nodes closable  # those gaps that a third piece stands beside
    Nodes mills  # those that a piece can reach in one step
    Nodes squares  # those of them that close a square
    Nodes kos  # or complete a face
    Nodes builders  # where one more piece would make an open two
    Nodes forks  # or two of them
    # The player's pieces:
    Nodes paired  # in an open two
    Nodes milled
    # The enemy's:
    Nodes blockers  # on the third node of a two
    Nodes pinned  # those that a third piece waits beside
    # Any nodes:
    Nodes near  # beside a piece
    Nodes approaches  # beside the gap of an open two, and not part of one


cdef struct Survey:
    # What is worked out once for a position, and then read by evaluation and step ordering.
    Threats own  # the mover's
    Threats enemy
    Nodes free
    Nodes near_free


cdef inline void make_survey(
    const Tables* tables, const Position* position, Survey* survey
) noexcept nogil:
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    cdef const Lanes* own = in_lanes(army.partnered)
    cdef const Lanes* theirs = in_lanes(enemy.partnered)
    cdef Lanes near_free = <Lanes><Nodes>0
    cdef int axis
    for axis in range(AXES):
        near_free |= in_lanes(tables.on_axis)[axis] & ~(own[2 * axis] | theirs[2 * axis])
        near_free |= in_lanes(tables.middles)[axis] & ~(own[2 * axis + 1] | theirs[2 * axis + 1])
    survey.free, survey.near_free = free_nodes(tables, position), <Nodes>near_free
    find_threats(tables, army, enemy, &survey.own)
    find_threats(tables, enemy, army, &survey.enemy)


cdef inline Nodes urgent_nodes(const Survey* survey) noexcept nogil:
    """Where a step would close a mill or block one."""
    return survey.own.mills | survey.enemy.mills


cdef inline void find_threats(
    const Tables* tables, const Army* army, const Army* enemy, Threats* threats
) noexcept nogil:
    cdef const Lanes* own = in_lanes(army.partnered)
    cdef const Lanes* theirs = in_lanes(enemy.partnered)
    cdef Lanes pieces = in_lanes(&army.pieces)[0], hostile = in_lanes(&enemy.pieces)[0]
    cdef Lanes free = ~(pieces | hostile)
    # Of one node's partners along an axis: both are the player's, one is and the other is free,
    # or a neighbour is. The plurals gather these over the axes.
    cdef Lanes two, one, neighbour, twos, ones, neighbours, double_ones, attended_twos
    cdef int axis
    twos = ones = neighbours = double_ones = attended_twos = <Lanes><Nodes>0
    for axis in range(AXES):
        two = own[2 * axis] & own[2 * axis + 1]
        one = (own[2 * axis] ^ own[2 * axis + 1]) & ~(theirs[2 * axis] | theirs[2 * axis + 1])
        neighbour = own[2 * axis] | own[2 * axis + 1] & in_lanes(tables.middles)[axis]
        attended_twos |= two & neighbours | twos & neighbour
        double_ones |= one & ones
        twos, ones, neighbours = twos | two, ones | one, neighbours | neighbour
    threats.gait = army.gait
    threats.gaps, threats.closable = <Nodes>(twos & free), <Nodes>(attended_twos & free)
    threats.builders, threats.forks = <Nodes>(ones & free), <Nodes>(double_ones & free)
    threats.paired, threats.milled = <Nodes>(ones & pieces), <Nodes>(twos & pieces)
    threats.blockers, threats.pinned = <Nodes>(twos & hostile), <Nodes>(attended_twos & hostile)
    threats.near = <Nodes>neighbours
    threats.mills = threats.closable if threats.gait == SLIDING else threats.gaps
    threats.approaches = beside(tables, threats.gaps) & ~threats.paired
    if WIDE:
        _find_squares_and_kos(tables, army, threats)


cdef inline void _find_squares_and_kos(
    const Tables* tables, const Army* army, Threats* threats
) noexcept nogil:
    cdef Set tally = army.square_tally
    cdef Set sevens = tally & tally >> 1 & tally >> 2 & tables.square_ones
    cdef Nodes square
    cdef int face
    threats.squares = threats.kos = 0
    while sevens:
        square = tables.squares[pop_first(&sevens) // SQUARE_BITS]
        threats.squares |= _reachable_gap(tables, army, threats, square)
    if holds_of_a_face(army, FACE_SIZE - 1):
        for face in range(tables.face_count):
            if pieces_on_face(army, face) == FACE_SIZE - 1:
                threats.kos |= _reachable_gap(tables, army, threats, tables.faces[face])


cdef inline Nodes _reachable_gap(
    const Tables* tables, const Army* army, const Threats* threats, Nodes group
) noexcept nogil:
    """The last node of a square or a face, if a piece from outside it can arrive there."""
    cdef Nodes gap = group & threats.gaps, outside = army.pieces & ~group
    if gap and threats.gait == SLIDING:
        outside &= tables.nodes[first(gap)].neighbours
    return gap if outside or army.in_hand else 0


cdef inline bint holds_of_a_face(const Army* army, int pieces) noexcept nogil:
    """Whether the army has at least that many pieces on one face."""
    cdef uint64_t ones = 0x010101010101
    return WIDE and ((army.face_tally + (32 - pieces) * ones) & (32 * ones)) != 0


cdef inline bint ko_looms(const Tables* tables, const Position* position) noexcept nogil:
    """Whether a player is within three pieces of a face, and the enemy can't fly in."""
    cdef const Army* gold = &position.armies[0]
    cdef const Army* coral = &position.armies[1]
    return (holds_of_a_face(gold, FACE_SIZE - 3) or holds_of_a_face(coral, FACE_SIZE - 3)) and (
        min(in_play(gold), in_play(coral)) >= tables.flies_below
    )


cdef inline int pieces_on_face(const Army* army, int face) noexcept nogil:
    return army.face_tally >> face * FACE_BITS & (1 << FACE_BITS) - 1


cdef inline int pieces_on_square(const Army* army, int square) noexcept nogil:
    return <uint64_t>(army.square_tally >> square * SQUARE_BITS) & (1 << SQUARE_BITS) - 1


cdef inline Set promising_squares(const Tables* tables, const Army* army) noexcept nogil:
    """The lowest bit of each square's counter that stands at five or more."""
    return (army.square_tally + 3 * tables.square_ones) >> 3 & tables.square_ones
