"""A position, with what is kept up as pieces come and go. Players are 0 and 1."""

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from kmcore.bits cimport popcount
from kmcore.morris.rows cimport add_multiple, copy, flip
from kmcore.morris.rules cimport AXES, NODE_ROWS, PADDED_NODES, PARTNERS, SLIDE_WORDS, Node, Tables
from kmcore.morris.sets cimport WIDE, Nodes, Set, in_lanes

cdef enum Gait:  # how a player's pieces arrive
    PLACING
    SLIDING
    FLYING


cdef struct Army:
    # For each of a node's partners, the nodes where that one is the army's. With these, a few
    # operations on sets tell what is in every mill at once.
    Nodes[PARTNERS] partnered
    Nodes pieces
    Set square_tally
    uint64_t[SLIDE_WORDS] exits  # the slides that start on its pieces
    uint64_t face_tally
    int16_t in_hand
    int16_t on_board
    uint8_t gait
    uint8_t state  # for its number on the board: 0 above the flying count, 1 at it, 2 below


cdef struct Position:
    int16_t[PADDED_NODES] looks  # looks.pxd explains them
    Army[2] armies
    uint64_t[SLIDE_WORDS] barred  # the slides that end on a piece
    uint64_t pieces_key
    int quiet
    uint8_t mover
    uint8_t owed
    uint8_t reversible  # how many steps in a row, up to this position, were slides or flights
    char[9] padding  # to a multiple of 16 bytes, which `copy` needs


cdef inline void clear_position(const Tables* tables, Position* position) noexcept nogil:
    memset(position, 0, sizeof(Position))
    memcpy(position.looks, tables.empty_looks, sizeof(position.looks))


cdef inline void copy_position(Position* to, const Position* original) noexcept nogil:
    copy(to, original, sizeof(Position))


cdef inline Nodes free_nodes(const Tables* tables, const Position* position) noexcept nogil:
    return tables.all_nodes ^ position.armies[0].pieces ^ position.armies[1].pieces


cdef inline bint has_pieces(const Position* position, Nodes gold, Nodes coral) noexcept nogil:
    return position.armies[0].pieces == gold and position.armies[1].pieces == coral


cdef inline int in_play(const Army* army) noexcept nogil:
    return army.in_hand + army.on_board


cdef inline void take_stock(const Tables* tables, Army* army) noexcept nogil:
    """Must follow every change in the army's numbers."""
    cdef bint few = army.on_board < tables.flies_below
    army.gait = PLACING if army.in_hand else FLYING if few else SLIDING
    army.state = few + (army.on_board <= tables.flies_below)


cdef inline Nodes third_nodes(const Army* army) noexcept nogil:
    """The nodes that have the army's pieces on the rest of one of their mills."""
    cdef Nodes found = 0
    cdef int axis
    for axis in range(AXES):
        found |= army.partnered[2 * axis] & army.partnered[2 * axis + 1]
    return found


cdef inline int count_slides(const Position* position, const Army* army) noexcept nogil:
    cdef int word, count = 0
    for word in range(SLIDE_WORDS):
        count += popcount(army.exits[word] & ~position.barred[word])
    return count


cdef inline void put(const Tables* tables, Position* position, int player, int at) noexcept nogil:
    _toggle(tables, position, player, at, 1)


cdef inline void lift(const Tables* tables, Position* position, int player, int at) noexcept nogil:
    _toggle(tables, position, player, at, -1)


cdef inline void _toggle(
    const Tables* tables, Position* position, int player, int at, int change
) noexcept nogil:
    cdef const Node* node = &tables.nodes[at]
    cdef Army* army = &position.armies[player]
    cdef int word
    flip(army.partnered, node.partner_of, sizeof(army.partnered))
    add_multiple(position.looks, tables.places[at], change * (1 + player), NODE_ROWS)
    for word in range(SLIDE_WORDS):
        army.exits[word] ^= node.exits[word]
        position.barred[word] ^= node.entries[word]
    in_lanes(&army.pieces)[0] ^= in_lanes(&node.bit)[0]
    army.on_board += change
    position.pieces_key ^= node.keys[player]
    if WIDE:
        army.square_tally += change * node.square_tally
        army.face_tally += change * node.face_tally
