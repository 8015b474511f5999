"""The position: bitboards, and all that is updated incrementally with them. Players are 0 and 1."""

from libc.stdint cimport int16_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kmcore.bits cimport popcount as popcount64
from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, as_vector
from kmcore.morris.rules.simd cimport multiply_add, simd_copy, simd_xor
from kmcore.morris.rules.tables cimport (
    AXES,
    NODE_VECTORS,
    PADDED_NODES,
    PARTNERS,
    SLIDE_WORDS,
    Node,
    Tables,
)


cdef enum Phase:  # of one side
    PLACING
    SLIDING
    FLYING


cdef struct Side:
    # For each partner slot, the nodes whose partner there is this side's. These do the work of a
    # chess engine's shifted bitboards: a few bitwise operations examine every mill at once.
    Bitboard[PARTNERS] partners
    Bitboard pieces
    Counters square_counts
    uint64_t[SLIDE_WORDS] slides  # pseudo-legal: all that start on its pieces
    uint64_t face_counts
    int16_t in_hand
    int16_t on_board
    uint8_t phase
    uint8_t material_bucket  # `on_board` is 0 above the flying count, 1 at it, 2 below it


cdef struct Position:
    int16_t[PADDED_NODES] patterns  # see patterns.pxd
    Side[2] sides
    uint64_t[SLIDE_WORDS] blocked_slides  # those that end on a piece
    uint64_t pieces_key  # Zobrist hash
    int no_progress  # slides and flights since a capture, like the halfmove clock of chess
    uint8_t side_to_move
    uint8_t captures_owed
    uint8_t reversible_plies  # how far back a repetition can lie
    char[9] padding  # to a multiple of 16 bytes, for `simd_copy`


cdef inline void clear_position(const Tables* tables, Position* pos) noexcept nogil:
    memset(pos, 0, sizeof(Position))
    memcpy(pos.patterns, tables.empty_patterns, sizeof(pos.patterns))


cdef inline void copy_position(Position* to, const Position* source) noexcept nogil:
    simd_copy(to, source, sizeof(Position))


cdef inline Bitboard empty_nodes(const Tables* tables, const Position* pos) noexcept nogil:
    return tables.all_nodes ^ pos.sides[0].pieces ^ pos.sides[1].pieces


cdef inline bint has_pieces(const Position* pos, Bitboard gold, Bitboard coral) noexcept nogil:
    return pos.sides[0].pieces == gold and pos.sides[1].pieces == coral


cdef inline int material(const Side* side) noexcept nogil:
    return side.in_hand + side.on_board


cdef inline int mobility(const Position* pos, const Side* side) noexcept nogil:
    """The number of slides to an empty node."""
    cdef int word, count = 0
    for word in range(SLIDE_WORDS):
        count += popcount64(side.slides[word] & ~pos.blocked_slides[word])
    return count


cdef inline Bitboard mill_nodes(const Side* side) noexcept nogil:
    """The nodes on which a piece of this side is, or would be, in a mill."""
    cdef Bitboard found = 0
    cdef int axis
    for axis in range(AXES):
        found |= side.partners[2 * axis] & side.partners[2 * axis + 1]
    return found


cdef inline void update_phase(const Tables* tables, Side* side) noexcept nogil:
    """Must follow every change in the side's piece counts."""
    cdef bint few = side.on_board < tables.flies_below
    side.phase = PLACING if side.in_hand else FLYING if few else SLIDING
    side.material_bucket = few + (side.on_board <= tables.flies_below)


cdef inline void put_piece(const Tables* tables, Position* pos, int player, int at) noexcept nogil:
    _toggle_piece(tables, pos, player, at, 1)


cdef inline void remove_piece(
    const Tables* tables, Position* pos, int player, int at
) noexcept nogil:
    _toggle_piece(tables, pos, player, at, -1)


cdef inline void _toggle_piece(
    const Tables* tables, Position* pos, int player, int at, int delta
) noexcept nogil:
    cdef const Node* node = &tables.nodes[at]
    cdef Side* side = &pos.sides[player]
    cdef int word
    simd_xor(side.partners, node.partner_of, sizeof(side.partners))
    multiply_add(pos.patterns, tables.place_values[at], delta * (1 + player), NODE_VECTORS)
    for word in range(SLIDE_WORDS):
        side.slides[word] ^= node.slides_from[word]
        pos.blocked_slides[word] ^= node.slides_to[word]
    as_vector(&side.pieces)[0] ^= as_vector(&node.mask)[0]
    side.on_board += delta
    pos.pieces_key ^= node.zobrist[player]
    if WIDE:
        side.square_counts += delta * node.square_counts
        side.face_counts += delta * node.face_counts
