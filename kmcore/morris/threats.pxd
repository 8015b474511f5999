"""What a player could do if it were their turn. The search, the levels and hints all read this."""

from libc.stdint cimport uint64_t

from kmcore.morris.position cimport (
    FLYING,
    SLIDING,
    Army,
    Gait,
    Position,
    entered_mills,
    free_nodes,
    gait_of,
    in_play,
    pairs,
)
from kmcore.morris.rules cimport FACE_BITS, FACE_SIZE, SQUARE_BITS, Cover, Node, Tables, cover
from kmcore.morris.sets cimport Mills, Nodes, Set, first, pop_first

cdef enum:
    SLIDES_SOON = 6  # with more pieces in hand, it is too early to matter who pins a blocker


cdef struct Threats:
    Gait gait
    Mills open_twos  # two of the player's pieces and a free node
    Mills open_ones  # one piece and two free nodes
    # The free nodes that a piece can reach in one step, and there:
    Nodes mills  # close a mill
    Nodes squares  # close a square
    Nodes kos  # complete a face
    Nodes builders  # make an open two; left empty for a player who slides
    Nodes forks  # make two open twos; likewise

    Nodes closers  # the pieces that can slide in to close a mill
    Nodes threatened  # all three nodes of the mills that can be closed
    Nodes approaches  # beside the gap of an open two
    int approached  # the open twos that have a third piece within two slides of the gap
    Nodes pinned  # enemy pieces that block a two while a third piece waits beside them
    Nodes pinners  # those third pieces


cdef struct Survey:
    # What is worked out once for a position, and then read by evaluation and step ordering.
    Threats[2] threats
    Nodes[2] near  # the neighbours of each player's pieces
    Nodes free
    Nodes near_free


cdef inline void make_survey(
    const Tables* tables, const Position* position, Survey* survey
) noexcept nogil:
    cdef int player
    survey.free = free_nodes(tables, position)
    survey.near_free = position.near_free
    for player in range(2):
        find_threats(tables, position, player, &survey.threats[player])
        survey.near[player] = position.armies[player].near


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
    cdef Cover openings
    threats.gait = gait_of(tables, army)
    threats.open_twos = pairs(army) & unopposed
    threats.open_ones = army.ones & ~army.twos & unopposed
    threats.builders = threats.forks = threats.squares = threats.kos = 0
    _study_open_twos(tables, army, threats)
    threats.mills = threats.threatened & free
    _study_blocked_twos(tables, army, pairs(army) & ~unopposed, threats)
    if threats.gait != SLIDING:
        openings = cover(tables, threats.open_ones)
        threats.builders, threats.forks = openings.once & free, openings.twice & free
    if tables.face_count and threats.mills:
        _find_squares_and_kos(tables, army, free, threats)


cdef inline void _study_open_twos(
    const Tables* tables, const Army* army, Threats* threats
) noexcept nogil:
    cdef Mills twos = threats.open_twos
    cdef Nodes mill, entries, closers = 0, threatened = 0, approaches = 0
    cdef const Node* gap
    cdef int approached = 0
    while twos:
        mill = tables.mills[pop_first(&twos)]
        gap = &tables.nodes[first(mill & ~army.pieces)]
        entries = gap.neighbours & ~mill
        approaches |= entries
        approached += gap.two_away & army.pieces & ~mill != 0
        if threats.gait != SLIDING:
            threatened |= mill
        elif entries & army.pieces:
            threatened |= mill
            closers |= entries & army.pieces
    threats.closers, threats.threatened = closers, threatened
    threats.approaches, threats.approached = approaches, approached


cdef inline void _study_blocked_twos(
    const Tables* tables, const Army* army, Mills twos, Threats* threats
) noexcept nogil:
    cdef Nodes mill, blocker, waiting, pinned = 0, pinners = 0
    while twos and threats.gait != FLYING and army.in_hand <= SLIDES_SOON:
        mill = tables.mills[pop_first(&twos)]
        blocker = mill & ~army.pieces
        waiting = tables.nodes[first(blocker)].neighbours & army.pieces & ~mill
        pinners |= waiting
        pinned |= blocker & -<Nodes>(waiting != 0)
    threats.pinned, threats.pinners = pinned, pinners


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


cdef inline bint ko_looms(const Tables* tables, const Position* position) noexcept nogil:
    """Whether a player is within three pieces of a face, and the enemy can't fly in."""
    cdef uint64_t ones = 0x010101010101, to_32 = (32 - (FACE_SIZE - 3)) * ones
    cdef const Army* gold = &position.armies[0]
    cdef const Army* coral = &position.armies[1]
    return (gold.face_tally + to_32 | coral.face_tally + to_32) & 32 * ones != 0 and (
        min(in_play(gold), in_play(coral)) >= tables.flies_below
    )


cdef inline int pieces_on_face(const Army* army, int face) noexcept nogil:
    return army.face_tally >> face * FACE_BITS & (1 << FACE_BITS) - 1


cdef inline int pieces_on_square(const Army* army, int square) noexcept nogil:
    return <uint64_t>(army.square_tally >> square * SQUARE_BITS) & (1 << SQUARE_BITS) - 1
