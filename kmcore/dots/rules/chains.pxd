"""Chains and loops: strings of boxes that are captured one after another once opened."""

from kmcore.dots.rules.bitboard cimport Boxes, Edges, Grid, Valences, boxes_beside, sides_of
from kmcore.dots.rules.bitset cimport popcount


cdef struct Chain:  # or a loop
    Boxes boxes
    Edges edges  # every free side of those boxes


cdef inline Chain trace_chain(
    const Grid* grid, Edges free, Boxes within, Edges start
) noexcept nogil:
    """Flood fill from `start`, across free edges, over the boxes of `within`."""
    cdef Chain chain = Chain(0, start)
    cdef Boxes reached = boxes_beside(grid, start) & within
    while reached != chain.boxes:
        chain.boxes = reached
        chain.edges = sides_of(grid, reached) & free
        reached = boxes_beside(grid, chain.edges) & within
    return chain


cdef inline bint can_double_deal(Chain chain, Valences valences) noexcept nogil:
    """Whether these are the last two boxes of an opened chain, or the last four of a loop."""
    return chain.boxes and popcount(chain.boxes) == 2 * popcount(chain.boxes & valences.capturable)


cdef inline bint is_loop(Chain chain) noexcept nogil:
    """Of a chain that has not been opened."""
    return popcount(chain.edges) == popcount(chain.boxes)
