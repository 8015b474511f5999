"""The two passes that give a table of the placing phase, a row at a time."""

from kmcore.morris.tablebase.indexing cimport in_mill, outside_mills
from kmcore.morris.tablebase.nodeset cimport MIN_PIECES, NodeSet, only, pop_node
from kmcore.morris.tablebase.solver.columns cimport up_to
from kmcore.morris.tablebase.solver.context cimport Context
from kmcore.morris.tablebase.solver.foe cimport foe_captures, foe_flies, foe_places, foe_slides
from kmcore.morris.tablebase.solver.hero cimport hero_arrives, hero_captures
from kmcore.morris.tablebase.solver.simd cimport Vector


cdef struct PlacingTables:
    int pieces  # the most that the foe has
    int foe_hand
    Vector* wins  # the hero is to place
    Vector* foe_to_move  # the hero has placed
    Vector* by_capture  # the hero has placed, and is about to capture
    # The hero's wins after the foe's turn: with the piece just placed, and with one lost.
    const Vector* more
    const Vector* same


cdef inline void answer_placement(
    const Context* at, const PlacingTables* tables, int row, Vector* capturing
) noexcept nogil:
    """Fill in a row of `foe_to_move` and of `by_capture`. `capturing` is room for a row."""
    cdef size_t vector, start = row * at.vectors
    cdef Vector* out = tables.foe_to_move + start
    foe_captures(at, capturing, tables.same)
    if tables.foe_hand:
        foe_places(at, out, tables.more + start, capturing)
    else:
        foe_slides(at, out, tables.more + start, capturing)
        foe_flies(at, out, tables.more + start, capturing)
    for vector in range(at.vectors):
        out[vector] |= up_to(at.masks, vector, MIN_PIECES - 1 - tables.foe_hand)
    if outside_mills(at.geometry, at.hero) != at.hero:
        hero_captures(at, tables.by_capture + start, out)


cdef inline void place(const Context* at, const PlacingTables* tables, int row) noexcept nogil:
    """Fill in a row of `wins`."""
    cdef Vector* out = tables.wins + row * at.vectors
    cdef NodeSet after, targets = at.free
    cdef int target
    cdef size_t vector
    while targets:
        target = pop_node(&targets)
        after = at.hero | only(target)
        if in_mill(at.geometry, after, target):
            hero_arrives(at, out, tables.by_capture, after, target)
        else:
            hero_arrives(at, out, tables.foe_to_move, after, target)
    # Counts that can't occur are cleared, so that they compress to nothing.
    for vector in range(at.vectors):
        out[vector] &= up_to(at.masks, vector, tables.pieces - tables.foe_hand)
        out[vector] &= ~up_to(at.masks, vector, MIN_PIECES - 1 - tables.foe_hand)
