"""A position, with the counts that are kept up as pieces come and go. Players are 0 and 1."""

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

from kmcore.morris.rules cimport AXES, MAX_MILLS, NO_MILL, Node, Tables, cover, still_beside
from kmcore.morris.sets cimport Mills, Nodes, Set, size

cdef enum Gait:  # how a player's pieces arrive
    PLACING
    SLIDING
    FLYING

cdef enum:
    # A mill's pattern is player 0's pieces in it plus four times player 1's.
    PATTERNS = 16
    NO_PATTERN = 15


cdef struct Army:
    Nodes pieces
    # The two binary digits of the number of its pieces in each mill.
    Mills ones
    Mills twos
    Nodes near  # the neighbours of its pieces
    Nodes milled  # its pieces in closed mills
    Set square_tally
    uint64_t face_tally
    int16_t in_hand
    int16_t on_board
    int16_t slides  # lines from one of its pieces to a free node


cdef struct Position:
    Army[2] armies
    Nodes near_free
    uint8_t[MAX_MILLS] patterns
    uint64_t pieces_key
    int quiet
    uint8_t mover
    uint8_t owed
    uint8_t reversible  # how many steps in a row, up to this position, were slides or flights


cdef inline void copy_position(Position* copy, const Position* original) noexcept nogil:
    """Part by part, since for the whole a compiler would pick a slow string instruction."""
    copy.armies[0] = original.armies[0]
    copy.armies[1] = original.armies[1]
    memcpy(copy.patterns, original.patterns, sizeof(copy.patterns))
    copy.near_free = original.near_free
    copy.pieces_key, copy.quiet = original.pieces_key, original.quiet
    copy.mover, copy.owed, copy.reversible = original.mover, original.owed, original.reversible


cdef inline Nodes free_nodes(const Tables* tables, const Position* position) noexcept nogil:
    return tables.all_nodes ^ position.armies[0].pieces ^ position.armies[1].pieces


cdef inline int in_play(const Army* army) noexcept nogil:
    return army.in_hand + army.on_board


cdef inline Gait gait_of(const Tables* tables, const Army* army) noexcept nogil:
    if army.in_hand:
        return PLACING
    return FLYING if army.on_board < tables.flies_below else SLIDING


cdef inline Mills closed_mills(const Army* army) noexcept nogil:
    return army.ones & army.twos


cdef inline Mills pairs(const Army* army) noexcept nogil:
    """The mills in which the army has just two pieces, whatever is on the third node."""
    return army.twos & ~army.ones


cdef inline Mills entered_mills(const Army* army) noexcept nogil:
    return army.ones | army.twos


cdef inline void put(
    const Tables* tables, Position* position, int player, int at
) noexcept nogil:
    cdef const Node* node = &tables.nodes[at]
    cdef Army* army = &position.armies[player]
    army.twos ^= army.ones & node.mills
    army.square_tally += node.square_tally
    army.face_tally += node.face_tally
    _toggle(tables, position, player, node, 1)
    army.near |= node.neighbours
    position.near_free &= ~node.neighbours
    position.near_free |= still_beside(tables, node, free_nodes(tables, position))
    if closed_mills(army) & node.mills:
        army.milled = cover(tables, closed_mills(army)).once


cdef inline void lift(
    const Tables* tables, Position* position, int player, int at
) noexcept nogil:
    cdef const Node* node = &tables.nodes[at]
    cdef Army* army = &position.armies[player]
    army.twos ^= ~army.ones & node.mills
    army.square_tally -= node.square_tally
    army.face_tally -= node.face_tally
    _toggle(tables, position, player, node, -1)
    army.near = army.near & ~node.neighbours | still_beside(tables, node, army.pieces)
    position.near_free |= node.neighbours
    if army.milled & node.bit:
        army.milled = cover(tables, closed_mills(army)).once


cdef inline void _toggle(
    const Tables* tables, Position* position, int player, const Node* node, int change
) noexcept nogil:
    cdef Army* army = &position.armies[player]
    cdef Army* enemy = &position.armies[1 - player]
    cdef int ways_out = size(node.neighbours & ~(army.pieces | enemy.pieces))
    cdef int axis
    army.slides += change * (ways_out - size(node.neighbours & army.pieces))
    enemy.slides -= change * size(node.neighbours & enemy.pieces)
    army.pieces ^= node.bit
    army.ones ^= node.mills
    army.on_board += change
    position.pieces_key ^= node.keys[player]
    for axis in range(AXES):
        position.patterns[node.mill_along[axis]] += change * (1 + 3 * player)
    position.patterns[NO_MILL] = NO_PATTERN
