"""Fills in the tables of rules.pxd from one of topology.py's boards."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit
from kmcore.morris.looks cimport VIEWS, empty_look, kind_with
from kmcore.morris.rules cimport FACE_BITS, NARROW_BYTES, SQUARE_BITS, Node, Slide, Tables, beside
from kmcore.morris.sets cimport Nodes, first, only, size


cdef inline int chart(Tables* tables, topology, bint protect_mills) except -1:
    """`tables` must be all zero, and wide enough for the board."""
    cdef int node
    tables.pieces = topology.pieces
    tables.flies_below = topology.flies_below
    tables.loses_below = topology.loses_below
    tables.protect_mills = protect_mills
    tables.node_count = len(topology.names)
    cdef uint64_t seed = 2 * tables.node_count + protect_mills
    tables.key = _draw(&seed)
    for node in range(tables.node_count):
        tables.all_nodes |= only(node)
        tables.nodes[node].bit = only(node)
        tables.nodes[node].keys[0], tables.nodes[node].keys[1] = _draw(&seed), _draw(&seed)
        _add_mills(tables, topology, node)
    _add_slides(tables, topology.lines)
    _add_neighbourhoods(tables)
    _add_squares_and_faces(tables, topology)
    return 0


cdef inline uint64_t _draw(uint64_t* seed) noexcept:
    """SplitMix64."""
    seed[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (seed[0] ^ seed[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 31


cdef inline int _add_mills(Tables* tables, topology, int node) except -1:
    cdef int axis, place = 1, middles = 0
    mills = topology.mills_through(node)
    for mill in mills:
        axis = topology.axis_of(mill)
        start, middle, end = mill if mill[2] != node else mill[::-1]
        _add_partner(tables, node, 2 * axis, start if middle == node else middle, place)
        _add_partner(tables, node, 2 * axis + 1, end, 3 * place)
        place *= VIEWS
        tables.on_axis[axis] |= only(node)
        if middle == node:
            tables.middles[axis] |= only(node)
            middles += 1
    tables.empty_looks[node] = empty_look(kind_with(len(mills), middles))
    if len(mills) == 3:
        tables.frame |= only(node)
    return 0


cdef inline void _add_partner(Tables* tables, int node, int slot, int partner, int place) noexcept:
    cdef Node* other = &tables.nodes[partner]
    other.partner_of[slot] |= only(node)
    other.partners |= only(node)
    tables.places[partner][node] = place


cdef inline int _add_slides(Tables* tables, lines) except -1:
    cdef int origin, target, word, number = 0
    for line in lines:
        for origin, target in (line, line[::-1]):
            word = number // 64
            tables.slides[word][number % 64] = Slide(origin, target, tables.places[origin][target])
            tables.nodes[origin].exits[word] |= bit(number % 64)
            tables.nodes[target].entries[word] |= bit(number % 64)
            tables.nodes[origin].neighbours |= only(target)
            number += 1
    return 0


cdef inline void _add_neighbourhoods(Tables* tables) noexcept:
    cdef int index, byte, node
    cdef Nodes* by_byte
    for index in range(NARROW_BYTES):
        by_byte = tables.neighbours_by_byte[index]
        for byte in range(1, 256):
            node = 8 * index + first(byte)
            by_byte[byte] = by_byte[byte & byte - 1] | tables.nodes[node].neighbours
    for node in range(tables.node_count):
        if size(tables.nodes[node].neighbours) == 4:
            tables.crossings |= only(node)
    tables.near_frame = beside(tables, tables.frame) & ~tables.frame


cdef inline int _add_squares_and_faces(Tables* tables, topology) except -1:
    cdef int index, node
    for index, nodes in enumerate(topology.squares):
        tables.square_ones |= only(index * SQUARE_BITS)
        for node in nodes:
            tables.squares[index] |= only(node)
            tables.nodes[node].square_tally |= only(index * SQUARE_BITS)
    tables.face_count = len(topology.faces)
    for index, nodes in enumerate(topology.faces.values()):
        for node in nodes:
            tables.faces[index] |= only(node)
            tables.nodes[node].face_tally |= bit(index * FACE_BITS)
    return 0
