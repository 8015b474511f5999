"""A board's topology as look-up tables."""

from libc.stdint cimport uint8_t, uint64_t

from kmcore.morris.sets cimport Lanes, Mills, Nodes, Set, in_lanes

cdef enum:
    MAX_NODES = 116
    MAX_SQUARES = 18
    MAX_FACES = 6
    MAX_NEIGHBOURS = 4
    SQUARE_SIZE = 8
    FACE_SIZE = 24
    SQUARE_CAPTURES = 4
    QUIET_LIMIT = 100

    # Byte n of a set of mills holds only mills that run along axis n % 3.
    AXES = 3
    MILL_BYTES = 12
    MAX_MILLS = 96
    NO_MILL = 95  # a number that no mill has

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
    uint8_t[MAX_NEIGHBOURS] neighbour_list  # with repeats, where there are fewer


cdef struct Tables:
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
    Set square_ones  # 1 in every square's counter
    Node[MAX_NODES] nodes
    Nodes[MAX_MILLS] mills
    Nodes[MAX_SQUARES] squares
    Nodes[MAX_FACES] faces
    uint8_t[128][128] shared_mill  # of any step's origin and target, or NO_MILL
    Nodes[MILL_BYTES][256] mill_nodes_by_byte  # for a set of mills, one byte of it at a time


cdef struct Cover:
    Nodes once  # in at least one of some mills
    Nodes twice


cdef class Rules:
    cdef Tables* tables
    cdef object memory


cdef inline Nodes still_beside(const Tables* tables, const Node* left, Nodes nodes) noexcept nogil:
    """The neighbours of a node that are also beside one of `nodes`."""
    cdef Nodes found = 0
    cdef const Node* neighbour
    cdef int index
    for index in range(MAX_NEIGHBOURS):
        neighbour = &tables.nodes[left.neighbour_list[index]]
        found |= neighbour.bit & -<Nodes>(neighbour.neighbours & nodes != 0)
    return found


cdef inline Cover cover(const Tables* tables, Mills mills) noexcept nogil:
    """The nodes of `mills`. Two mills can meet only if they run along different axes."""
    cdef Lanes x = _nodes_along(tables, mills, 0), y = _nodes_along(tables, mills, 1)
    cdef Lanes z = _nodes_along(tables, mills, 2)
    return Cover(<Nodes>(x | y | z), <Nodes>(x & y | (x | y) & z))


cdef inline Lanes _nodes_along(const Tables* tables, Mills mills, int axis) noexcept nogil:
    cdef Lanes found = in_lanes(&tables.mill_nodes_by_byte[axis][<uint8_t>(mills >> 8 * axis)])
    cdef int row, index
    if tables.face_count:
        for row in range(1, MILL_BYTES // AXES):
            index = row * AXES + axis
            found |= in_lanes(&tables.mill_nodes_by_byte[index][<uint8_t>(mills >> 8 * index)])
    return found
