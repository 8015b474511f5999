"""What a player could do if it were their turn. The search, the levels and hints all read this."""

from libc.stdint cimport uint64_t

from kmcore.morris.position cimport (
    SLIDING,
    Army,
    Gait,
    Position,
    closed_mills,
    entered_mills,
    free_nodes,
    gait_of,
    pairs,
)
from kmcore.morris.rules cimport FACE_BITS, FACE_SIZE, SQUARE_BITS, Tables, cover
from kmcore.morris.sets cimport Mills, Nodes, Set, first, pop_first


cdef struct Threats:
    Gait gait
    Mills open_twos  # two of the player's pieces and a free node
    Mills open_ones  # one piece and two free nodes
    Nodes milled  # the pieces in closed mills
    # The free nodes that a piece can reach in one step, and there:
    Nodes mills  # close a mill
    Nodes running  # close a mill by leaving another, to which it can then return
    Nodes squares  # close a square
    Nodes kos  # complete a face
    Nodes forks  # make two open twos; left empty for a player who slides
    Nodes closers  # the pieces that can slide in to close a mill


cdef inline Nodes arrivals(
    const Tables* tables, const Army* army, Gait gait, Nodes group, int gap
) noexcept nogil:
    """The pieces that can fill the one gap in a group. For a piece from the hand, the gap."""
    if army.in_hand:
        return tables.nodes[gap].bit
    return army.pieces & ~group & (tables.nodes[gap].neighbours if gait == SLIDING else ~group)


cdef inline Nodes reachable_gap(
    const Tables* tables, const Army* army, Gait gait, Nodes group, Nodes free
) noexcept nogil:
    cdef Nodes gap = group & free
    return gap if gap and arrivals(tables, army, gait, group, first(gap)) else 0


cdef inline void find_threats(
    const Tables* tables, const Position* position, int player, Threats* threats
) noexcept nogil:
    cdef const Army* army = &position.armies[player]
    cdef Mills unopposed = ~entered_mills(&position.armies[1 - player])
    cdef Nodes free = free_nodes(tables, position)
    threats.gait = gait_of(tables, army)
    threats.open_twos = pairs(army) & unopposed
    threats.open_ones = army.ones & ~army.twos & unopposed
    threats.milled = cover(tables, closed_mills(army)).once
    threats.running = threats.closers = threats.squares = threats.kos = 0
    if threats.gait == SLIDING:
        threats.forks = 0
        _find_slides_into_mills(tables, army, free, threats)
    else:
        threats.forks = cover(tables, threats.open_ones).twice & free
        threats.mills = cover(tables, threats.open_twos).once & free
    if threats.mills and tables.face_count:
        _find_squares_and_kos(tables, army, free, threats)


cdef inline void _find_slides_into_mills(
    const Tables* tables, const Army* army, Nodes free, Threats* threats
) noexcept nogil:
    cdef Mills twos = threats.open_twos
    cdef Nodes mill, closers
    threats.mills = 0
    while twos:
        mill = tables.mills[pop_first(&twos)]
        closers = tables.nodes[first(mill & free)].neighbours & army.pieces & ~mill
        threats.closers |= closers
        threats.mills |= mill & free if closers else 0
        threats.running |= mill & free if closers & threats.milled else 0


cdef inline void _find_squares_and_kos(
    const Tables* tables, const Army* army, Nodes free, Threats* threats
) noexcept nogil:
    cdef Set tally = army.square_tally
    cdef Set sevens = tally & tally >> 1 & tally >> 2 & tables.square_ones
    cdef Nodes square
    cdef int face
    while sevens:
        square = tables.squares[pop_first(&sevens) // SQUARE_BITS]
        threats.squares |= reachable_gap(tables, army, threats.gait, square, free)
    if army.on_board >= FACE_SIZE - 1:
        for face in range(tables.face_count):
            if pieces_on_face(army, face) == FACE_SIZE - 1:
                threats.kos |= reachable_gap(tables, army, threats.gait, tables.faces[face], free)


cdef inline int pieces_on_face(const Army* army, int face) noexcept nogil:
    return army.face_tally >> face * FACE_BITS & (1 << FACE_BITS) - 1


cdef inline int pieces_on_square(const Army* army, int square) noexcept nogil:
    return <uint64_t>(army.square_tally >> square * SQUARE_BITS) & (1 << SQUARE_BITS) - 1
