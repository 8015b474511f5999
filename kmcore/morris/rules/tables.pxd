"""A board's precomputed look-up tables: masks, Zobrist keys and pattern digits."""

from libc.stdint cimport int16_t, uint16_t, uint64_t, uint8_t

from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, pop_lsb


cdef extern from "morris/rules/dimensions.h":
    enum:
        MAX_NODES "KM_NODES"
        NODE_VECTORS "KM_NODE_VECTORS"  # the SIMD vectors that hold an int16 for each node
        PADDED_NODES "KM_PADDED_NODES"
        AXES "KM_AXES"  # a node is in at most one mill along each
        PARTNERS "KM_PARTNERS"  # along axis a, 2a is a neighbour and 2a + 1 the mill's third node
        SLIDE_WORDS "KM_SLIDE_WORDS"  # of a slide mask, with a bit for each way along each line

cdef enum:
    NARROW_BYTES = 3  # of a bitboard of the classic board
    MAX_SQUARES = 18
    MAX_FACES = 6
    SQUARE_SIZE = 8
    FACE_SIZE = 24
    SQUARE_CAPTURES = 4
    NO_PROGRESS_LIMIT = 100

    # The width of each packed counter.
    SQUARE_BITS = 4
    FACE_BITS = 8


cdef struct Node:
    Bitboard[PARTNERS] partner_of  # the nodes that have this one as each of their partners
    Bitboard mask
    Bitboard neighbours
    Bitboard partners
    Counters square_counts  # 1 in the counter of each square that the node is in
    uint64_t[SLIDE_WORDS] slides_from
    uint64_t[SLIDE_WORDS] slides_to
    uint64_t face_counts  # likewise for faces
    uint64_t[2] zobrist  # by player


cdef struct Slide:
    uint8_t origin
    uint8_t target
    uint16_t place_value  # of the origin's digit in the target's pattern


cdef struct Tables:
    # Of the first node's digit in the second node's pattern, or 0 if they share no mill.
    int16_t[MAX_NODES][PADDED_NODES] place_values
    int16_t[PADDED_NODES] empty_patterns
    int pieces
    int flies_below
    int loses_below
    bint protect_mills
    int node_count
    int face_count
    uint64_t state_key  # hashes the side to move, the hands and the captures owed
    Bitboard all_nodes
    Bitboard cube_edges  # the nodes in three mills: the cube's corners and the middles of its edges
    Bitboard near_cube_edges
    Bitboard crossings  # the nodes with four neighbours
    Bitboard[AXES] on_axis  # in a mill that runs along it
    Bitboard[AXES] middles  # of such a mill
    Counters square_ones  # 1 in every square's counter
    Node[MAX_NODES] nodes
    Slide[SLIDE_WORDS][64] slides
    Bitboard[MAX_SQUARES] squares
    Bitboard[MAX_FACES] faces
    Bitboard[NARROW_BYTES][256] neighbours_by_byte  # of a narrow bitboard


cdef class Rules:
    cdef Tables* tables
    cdef object memory
    cdef readonly object topology
    cdef readonly bint protect_mills


cdef inline Bitboard neighbours_of(const Tables* tables, Bitboard nodes) noexcept nogil:
    """A wide build loops over the nodes, so they should be few."""
    cdef Bitboard found = 0
    cdef int index
    if WIDE:
        while nodes:
            found |= tables.nodes[pop_lsb(&nodes)].neighbours
    else:
        for index in range(NARROW_BYTES):
            found |= tables.neighbours_by_byte[index][<uint8_t>(nodes >> 8 * index)]
    return found
