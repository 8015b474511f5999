"""Quiescence without a search: plays out the captures of a position that is not quiet.

Capturing is always right, but for one choice: whether to double-deal at the very end.
"""

from kmcore.dots.rules.bitboard cimport (
    Boxes, Edges, Grid, Valences, boxes_beside, sides_of, valences_of
)
from kmcore.dots.rules.bitset cimport bit, lsb, popcount
from kmcore.dots.rules.chains cimport Chain, can_double_deal, trace_chain
from kmcore.dots.search.movegen cimport NO_STEP, Move


cdef inline Edges forced_capture(const Grid* grid, Edges free, Chain* reserved) noexcept nogil:
    """A capture that keeps the cheapest double-deal available, or 0 if there is none.

    With 0, `reserved` is the chain of that double-deal, and is empty if the position is quiet.
    """
    cdef Valences valences = valences_of(grid, free)
    cdef Boxes unvisited = valences.capturable
    cdef Edges capture
    cdef Chain chain
    reserved[0] = Chain(0, 0)
    while unvisited:
        capture = sides_of(grid, bit(lsb(unvisited))) & free
        chain = trace_chain(grid, free, valences.capturable | valences.links, capture)
        unvisited &= ~chain.boxes
        if not can_double_deal(chain, valences):
            return capture
        if reserved.boxes:
            if popcount(chain.boxes) >= popcount(reserved.boxes):
                return capture
            return sides_of(grid, bit(lsb(reserved.boxes & valences.capturable))) & free
        reserved[0] = chain
    return 0


cdef inline Move resolve_captures(const Grid* grid, Edges free) noexcept nogil:
    """Any position, quiet or not, as the move that the player to move must answer."""
    cdef int were_open = popcount(boxes_beside(grid, free))
    cdef Chain reserved
    cdef Edges capture = forced_capture(grid, free, &reserved)
    while capture:
        free ^= capture
        capture = forced_capture(grid, free, &reserved)
    free ^= reserved.edges
    cdef int sacrificed = were_open - popcount(boxes_beside(grid, free))
    return Move(free, sacrificed, popcount(reserved.boxes), NO_STEP)
