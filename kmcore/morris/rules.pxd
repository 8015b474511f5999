"""A board's topology as look-up tables."""

from libc.stdint cimport uint8_t, uint64_t

from kmcore.morris.sets cimport Mills, Nodes, Set

cdef enum:
    MAX_NODES = 116
    MAX_SQUARES = 18
    MAX_FACES = 6
    SQUARE_SIZE = 8
    FACE_SIZE = 24
    SQUARE_CAPTURES = 4
    QUIET_LIMIT = 100

    # Byte n of a set of mills holds only mills that run along axis n % 3.
    AXES = 3
    MILL_BYTES = 12
    MAX_MILLS = 96
    NO_MILL = 95  # a number that no mill has
    NODE_BYTES = 15

    # The widths of the counters that a tally packs side by side.
    SQUARE_BITS = 4
    FACE_BITS = 8


cdef struct Node:
    Nodes bit
    Nodes neighbours
    Nodes two_away  # the nodes at most two slides away
    Mills mills
    Set square_tally  # 1 in the counter of each square that the node is in
    uint64_t face_tally
    uint64_t[2] keys  # for hashing a piece of either player
    uint8_t[AXES] mill_along  # or NO_MILL


cdef struct Tables:
    int pieces
    int flies_below
    int loses_below
    bint protect_mills
    int node_count
    int face_count
    int node_bytes
    int mill_bytes
    uint64_t key  # tells these rules from others that use the same transposition table
    Nodes all_nodes
    Nodes frame  # the nodes with three mills: the cube's corners and the middles of its edges
    Nodes crossings  # the nodes with four neighbours
    Set square_ones  # 1 in every square's counter
    Node[MAX_NODES] nodes
    Nodes[MAX_MILLS] mills
    Nodes[MAX_SQUARES] squares
    Nodes[MAX_FACES] faces
    # These answer for a whole set, one byte of it at a time.
    Nodes[NODE_BYTES][256] neighbours_by_byte
    Nodes[MILL_BYTES][256] mill_nodes_by_byte


cdef struct Cover:
    Nodes once  # in at least one of some mills
    Nodes twice


cdef class Rules:
    cdef Tables* tables
    cdef object memory


cdef inline Nodes beside(const Tables* tables, Nodes nodes) noexcept nogil:
    """Every neighbour of any of `nodes`."""
    cdef Nodes found = 0
    cdef int index
    for index in range(tables.node_bytes):
        found |= tables.neighbours_by_byte[index][<uint8_t>nodes]
        nodes >>= 8
    return found


cdef inline Cover cover(const Tables* tables, Mills mills) noexcept nogil:
    """The nodes of `mills`. Two mills can meet only if they run along different axes."""
    cdef Nodes x = 0, y = 0, z = 0
    cdef int index
    for index in range(0, tables.mill_bytes, 3):
        x |= tables.mill_nodes_by_byte[index][<uint8_t>mills]
        y |= tables.mill_nodes_by_byte[index + 1][<uint8_t>(mills >> 8)]
        z |= tables.mill_nodes_by_byte[index + 2][<uint8_t>(mills >> 16)]
        mills >>= 24
    return Cover(x | y | z, x & y | (x | y) & z)
