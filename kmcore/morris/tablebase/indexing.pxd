"""Where a position stands in a table, and the rules on bare bitboards.

A table has a *row* for each set of the hero's pieces, up to symmetry. A row has a *column* for
each subset of the other nodes, as the foe's pieces: bit j of a column's number is the j-th of them.
"""

from libc.stdint cimport uint16_t, uint32_t, uint8_t

from kmcore.bits cimport popcount
from kmcore.morris.tablebase.nodeset cimport (
    ALL_NODES,
    MAX_PIECES,
    MIN_PIECES,
    NODES,
    NodeSet,
    only,
    pop_node,
)

cdef enum:
    SYMMETRIES = 16
    MILLS_PER_NODE = 2
    HALF = NODES // 2
    HALF_SETS = 1 << HALF
    SETS = 2579130  # of at most MAX_PIECES nodes
    MAX_ROWS = 82880
    MAX_MILL_UNIONS = 2048


cdef struct Geometry:
    NodeSet[NODES] neighbours
    NodeSet[NODES][MILLS_PER_NODE] mills
    NodeSet[MAX_MILL_UNIONS] mill_unions  # the non-empty sets with every piece in a mill
    int mill_union_count
    NodeSet[SYMMETRIES][3][256] images  # of each byte of a set
    uint8_t[SYMMETRIES] inverse
    # A perfect hash of the sets: by size, then in numerical order.
    uint32_t[MAX_PIECES + 1][HALF_SETS] rank_of_high_half
    uint16_t[HALF_SETS] rank_of_low_half
    uint32_t[SETS] row_codes  # row * SYMMETRIES + the symmetry that leads to its set
    int[MAX_PIECES + 1] row_count
    NodeSet[MAX_PIECES + 1][MAX_ROWS] row_sets  # the least set of each symmetry class


cdef struct Row:
    int number
    int symmetry  # maps the position onto the one that the row holds


cdef const Geometry* classic_geometry() except NULL


cdef inline NodeSet image(const Geometry* geometry, int symmetry, NodeSet nodes) noexcept nogil:
    return (
        geometry.images[symmetry][0][nodes & 255]
        | geometry.images[symmetry][1][nodes >> 8 & 255]
        | geometry.images[symmetry][2][nodes >> 16]
    )


cdef inline uint32_t rank_of(const Geometry* geometry, NodeSet nodes) noexcept nogil:
    return (
        geometry.rank_of_high_half[popcount(nodes)][nodes >> HALF]
        + geometry.rank_of_low_half[nodes & (HALF_SETS - 1)]
    )


cdef inline Row row_of(const Geometry* geometry, NodeSet hero) noexcept nogil:
    cdef uint32_t code = geometry.row_codes[rank_of(geometry, hero)]
    return Row(code // SYMMETRIES, code % SYMMETRIES)


cdef inline bint in_mill(const Geometry* geometry, NodeSet pieces, int node) noexcept nogil:
    return not (geometry.mills[node][0] & ~pieces and geometry.mills[node][1] & ~pieces)


cdef inline NodeSet outside_mills(const Geometry* geometry, NodeSet pieces) noexcept nogil:
    cdef NodeSet found = 0, left = pieces
    cdef int node
    while left:
        node = pop_node(&left)
        if not in_mill(geometry, pieces, node):
            found |= only(node)
    return found


cdef inline NodeSet capturable(const Geometry* geometry, NodeSet pieces) noexcept nogil:
    return outside_mills(geometry, pieces) or pieces


cdef inline NodeSet reach(const Geometry* geometry, NodeSet pieces, int origin) noexcept nogil:
    """Where one of `pieces` could slide or fly if the other side had none."""
    return (ALL_NODES if popcount(pieces) == MIN_PIECES else geometry.neighbours[origin]) & ~pieces
