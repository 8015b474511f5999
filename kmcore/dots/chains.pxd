"""Chains and loops: runs of boxes that fall one after another once the first can be taken."""

from kmcore.bits cimport popcount
from kmcore.dots.grid cimport Boxes, Census, Edges, Grid, boxes_beside, sides_of


cdef struct Run:
    Boxes boxes
    Edges edges  # every free side of those boxes


cdef inline Run follow(const Grid* grid, Edges free, Boxes through, Edges start) noexcept nogil:
    """The boxes among `through` that free edges join to `start`, and their free sides."""
    cdef Run run = Run(0, start)
    cdef Boxes reached = boxes_beside(grid, start) & through
    while reached != run.boxes:
        run.boxes = reached
        run.edges = sides_of(grid, reached) & free
        reached = boxes_beside(grid, run.edges) & through
    return run


cdef inline bint can_decline(Run run, Census census) noexcept nogil:
    """Whether the run is the last two boxes of an open chain, or the last four of a loop."""
    return run.boxes and popcount(run.boxes) == 2 * popcount(run.boxes & census.ready)
