"""Fills in the tables of tables.pxd from one of topology.py's boards."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit
from kmcore.morris.rules.bitboard cimport Bitboard, Counters, lsb, node_bb, popcount
from kmcore.morris.rules.patterns cimport MILL_PATTERNS, empty_pattern, node_kind
from kmcore.morris.rules.tables cimport (
    FACE_BITS,
    NARROW_BYTES,
    SQUARE_BITS,
    Node,
    Slide,
    Tables,
    neighbours_of,
)


cdef inline int init_tables(Tables* tables, topology, bint protect_mills) except -1:
    """`tables` must be all zero, and wide enough for the board."""
    cdef int node, player
    tables.pieces = topology.pieces
    tables.flies_below = topology.flies_below
    tables.loses_below = topology.loses_below
    tables.protect_mills = protect_mills
    tables.node_count = len(topology.names)
    # Each variant has its own Zobrist keys, so all can share one transposition table.
    cdef uint64_t seed = 2 * tables.node_count + protect_mills
    tables.state_key = _splitmix64(&seed)
    for node in range(tables.node_count):
        tables.all_nodes |= node_bb(node)
        tables.nodes[node].mask = node_bb(node)
        for player in range(2):
            tables.nodes[node].zobrist[player] = _splitmix64(&seed)
        _add_mills(tables, topology, node)
    _add_slides(tables, topology.lines)
    _add_neighbourhoods(tables)
    _add_squares_and_faces(tables, topology)
    return 0


cdef inline uint64_t _splitmix64(uint64_t* seed) noexcept:
    seed[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (seed[0] ^ seed[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 31


cdef inline int _add_mills(Tables* tables, topology, int node) except -1:
    cdef int axis, place_value = 1, middles = 0
    mills = topology.mills_through(node)
    for mill in mills:
        axis = topology.axis_of(mill)
        start, middle, end = mill if mill[2] != node else mill[::-1]
        _add_partner(tables, node, 2 * axis, start if middle == node else middle, place_value)
        _add_partner(tables, node, 2 * axis + 1, end, 3 * place_value)
        place_value *= MILL_PATTERNS
        tables.on_axis[axis] |= node_bb(node)
        if middle == node:
            tables.middles[axis] |= node_bb(node)
            middles += 1
    tables.empty_patterns[node] = empty_pattern(node_kind(len(mills), middles))
    if len(mills) == 3:
        tables.cube_edges |= node_bb(node)
    return 0


cdef inline void _add_partner(
    Tables* tables, int node, int slot, int partner, int place_value
) noexcept:
    cdef Node* other = &tables.nodes[partner]
    other.partner_of[slot] |= node_bb(node)
    other.partners |= node_bb(node)
    tables.place_values[partner][node] = place_value


cdef inline int _add_slides(Tables* tables, lines) except -1:
    cdef int origin, target, word, index, count = 0
    for line in lines:
        for origin, target in (line, line[::-1]):
            word, index = count // 64, count % 64
            tables.slides[word][index] = Slide(origin, target, tables.place_values[origin][target])
            tables.nodes[origin].slides_from[word] |= bit(index)
            tables.nodes[target].slides_to[word] |= bit(index)
            tables.nodes[origin].neighbours |= node_bb(target)
            count += 1
    return 0


cdef inline void _add_neighbourhoods(Tables* tables) noexcept:
    cdef int index, byte, node
    cdef Bitboard* by_byte
    for index in range(NARROW_BYTES):
        by_byte = tables.neighbours_by_byte[index]
        for byte in range(1, 256):
            node = 8 * index + lsb(byte)
            by_byte[byte] = by_byte[byte & byte - 1] | tables.nodes[node].neighbours
    for node in range(tables.node_count):
        if popcount(tables.nodes[node].neighbours) == 4:
            tables.crossings |= node_bb(node)
    tables.near_cube_edges = neighbours_of(tables, tables.cube_edges) & ~tables.cube_edges


cdef inline int _add_squares_and_faces(Tables* tables, topology) except -1:
    cdef int index, node
    cdef Counters one
    for index, nodes in enumerate(topology.squares):
        one = (<Counters>1) << index * SQUARE_BITS
        tables.square_ones |= one
        for node in nodes:
            tables.squares[index] |= node_bb(node)
            tables.nodes[node].square_counts |= one
    tables.face_count = len(topology.faces)
    for index, nodes in enumerate(topology.faces.values()):
        for node in nodes:
            tables.faces[index] |= node_bb(node)
            tables.nodes[node].face_counts |= bit(index * FACE_BITS)
    return 0
