"""The moves at the root, which are single steps from a position that need not be quiet."""

from kmcore.dots.rules.bitboard cimport Edges, Grid, sides_of, valences_of
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, lsb
from kmcore.dots.rules.chains cimport Chain
from kmcore.dots.search.movegen cimport Move, generate_moves
from kmcore.dots.search.quiescence cimport forced_capture


cdef inline Edges undominated_edges(const Grid* grid, Edges free) noexcept nogil:
    """Steps among which there is always an optimal one."""
    cdef Chain reserved
    cdef Edges edges = forced_capture(grid, free, &reserved)
    if edges:
        return edges
    if reserved.boxes:  # take all, or double-deal
        edges = sides_of(grid, valences_of(grid, free).capturable) & free
        return bit(lsb(edges)) | reserved.edges ^ edges
    cdef Move[MAX_EDGES] moves
    cdef int index
    for index in range(generate_moves(grid, free, True, moves)):
        edges |= bit(moves[index].edge)
    return edges
