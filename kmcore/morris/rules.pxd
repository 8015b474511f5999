"""A board's topology as look-up tables."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from kmcore.morris.sets cimport WIDE, Nodes, Set, pop_first


cdef extern from "morris/shape.h":
    enum:
        MAX_NODES "KM_NODES"
        NODE_ROWS "KM_NODE_ROWS"  # the rows of rows.pxd that hold a number for each node
        PADDED_NODES "KM_PADDED_NODES"
        AXES "KM_AXES"  # a node is in at most one mill along each
        PARTNERS "KM_PARTNERS"  # along axis a, 2a is a neighbour and 2a + 1 the mill's third node
        SLIDE_WORDS "KM_SLIDE_WORDS"  # of a set of slides, with a bit for each way along each line

cdef enum:
    NARROW_BYTES = 3  # of a set of the classic board
    MAX_SQUARES = 18
    MAX_FACES = 6
    SQUARE_SIZE = 8
    FACE_SIZE = 24
    SQUARE_CAPTURES = 4
    QUIET_LIMIT = 100

    # The widths of the counters that a tally packs side by side.
    SQUARE_BITS = 4
    FACE_BITS = 8


cdef struct Node:
    Nodes[PARTNERS] partner_of  # the nodes that have this one as each of their partners
    Nodes bit
    Nodes neighbours
    Nodes partners
    Set square_tally  # 1 in the counter of each square that the node is in
    uint64_t[SLIDE_WORDS] exits  # the slides that start here
    uint64_t[SLIDE_WORDS] entries
    uint64_t face_tally
    uint64_t[2] keys  # for hashing a piece of either player


cdef struct Slide:
    uint8_t origin
    uint8_t target
    uint16_t place  # of the origin, in the target's look


cdef struct Tables:
    int16_t[MAX_NODES][PADDED_NODES] places  # of the first node in the second one's look, or 0
    int16_t[PADDED_NODES] empty_looks
    int pieces
    int flies_below
    int loses_below
    bint protect_mills
    int node_count
    int face_count
    uint64_t key  # for hashing the counters of a position
    Nodes all_nodes
    Nodes frame  # the nodes with three mills: the cube's corners and the middles of its edges
    Nodes near_frame
    Nodes crossings  # the nodes with four neighbours
    Nodes[AXES] on_axis  # in a mill that runs along it
    Nodes[AXES] middles  # of such a mill
    Set square_ones  # 1 in every square's counter
    Node[MAX_NODES] nodes
    Slide[SLIDE_WORDS][64] slides
    Nodes[MAX_SQUARES] squares
    Nodes[MAX_FACES] faces
    Nodes[NARROW_BYTES][256] neighbours_by_byte  # for a narrow set, one byte of it at a time


cdef class Rules:
    cdef Tables* tables
    cdef object memory
    cdef readonly object topology
    cdef readonly bint protect_mills


cdef inline Nodes beside(const Tables* tables, Nodes nodes) noexcept nogil:
    """The neighbours of a few nodes."""
    cdef Nodes found = 0
    cdef int index
    if WIDE:
        while nodes:
            found |= tables.nodes[pop_first(&nodes)].neighbours
    else:
        for index in range(NARROW_BYTES):
            found |= tables.neighbours_by_byte[index][<uint8_t>(nodes >> 8 * index)]
    return found
