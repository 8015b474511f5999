"""The foe's steps, of which all must lose.

`quiet` is the row of the hero's wins after a step that closes no mill, and `capturing` the row
that `foe_captures` gives.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from kmcore.bits cimport pop_lsb64
from kmcore.morris.tablebase.indexing cimport MILLS_PER_NODE, capturable, in_mill
from kmcore.morris.tablebase.nodeset cimport (
    MIN_PIECES,
    NodeSet,
    deposit_bits,
    extract_bits,
    only,
    pop_node,
)
from kmcore.morris.tablebase.solver.columns cimport (
    AND,
    COPY,
    Column,
    clear_column,
    has_column,
    up_to,
)
from kmcore.morris.tablebase.solver.context cimport Context, column_of, combine, has_free_mill
from kmcore.morris.tablebase.solver.permute cimport read_row
from kmcore.morris.tablebase.solver.simd cimport LANES, WORD_BITS, Vector, any_bit, lane_of


cdef inline void foe_captures(const Context* at, Vector* out, const Vector* fewer) noexcept nogil:
    """The foe has closed a mill, and every capture leads to a win in the table `fewer`. That is
    NULL if the hero has no piece to spare.
    """
    cdef NodeSet victims = capturable(at.geometry, at.hero) if fewer else 0
    cdef NodeSet after
    memset(out, 255 if fewer else 0, at.vectors * sizeof(Vector))
    while victims:
        after = at.hero ^ only(pop_node(&victims))
        read_row(at.geometry, at.masks, at.scratch, fewer, at.hero, after)
        combine(at, AND, out, at.scratch, 0, 0, 0)


cdef inline const Vector* foe_arrived(
    const Context* at, int target, const Vector* quiet, const Vector* capturing
) noexcept nogil:
    """For the columns that hold `target`: `capturing` if it is in a mill, and else `quiet`."""
    cdef NodeSet mill
    cdef int number
    if not has_free_mill(at, target):
        return quiet
    combine(at, COPY, at.scratch, quiet, column_of(at, target), 0, 0)
    for number in range(MILLS_PER_NODE):
        mill = at.geometry.mills[target][number]
        if not mill & at.hero:
            combine(at, COPY, at.scratch, capturing, extract_bits(mill, at.free), 0, 0)
    return at.scratch


cdef inline void foe_places(
    const Context* at, Vector* out, const Vector* quiet, const Vector* capturing
) noexcept nogil:
    """Every placement by the foe loses."""
    cdef NodeSet targets = at.free
    cdef Column piece
    cdef int target
    memset(out, 255, at.vectors * sizeof(Vector))
    while targets:
        target = pop_node(&targets)
        piece = column_of(at, target)
        combine(at, AND, out, foe_arrived(at, target, quiet, capturing), 0, piece, piece)


cdef inline void foe_slides(
    const Context* at, Vector* out, const Vector* quiet, const Vector* capturing
) noexcept nogil:
    """Every slide by the foe loses, as it does in a blockade."""
    cdef NodeSet targets = at.free, origins
    cdef Column left, entered
    cdef const Vector* arrived
    cdef int target
    memset(out, 255, at.vectors * sizeof(Vector))
    while targets:
        target = pop_node(&targets)
        origins = at.geometry.neighbours[target] & at.free
        if origins:
            entered, arrived = column_of(at, target), foe_arrived(at, target, quiet, capturing)
        while origins:
            left = column_of(at, pop_node(&origins))
            combine(at, AND, out, arrived, left, entered, left | entered)


cdef inline void foe_flies(
    const Context* at, Vector* out, const Vector* quiet, const Vector* capturing
) noexcept nogil:
    """Clear the columns of `out` that a flight saves. They are few, so each is tried alone."""
    cdef size_t vector
    cdef Vector fliers
    cdef uint64_t word
    cdef Column column
    cdef int lane
    for vector in range(at.vectors):
        fliers = out[vector] & up_to(at.masks, vector, MIN_PIECES)
        fliers &= ~up_to(at.masks, vector, MIN_PIECES - 1)
        for lane in range(LANES if any_bit(fliers) else 0):
            word = lane_of(fliers, lane)
            while word:
                column = (vector * LANES + lane) << WORD_BITS | pop_lsb64(&word)
                if flight_saves(at, column, quiet, capturing):
                    clear_column(out, column)


cdef inline bint flight_saves(
    const Context* at, Column column, const Vector* quiet, const Vector* capturing
) noexcept nogil:
    cdef NodeSet foe = deposit_bits(column, at.free), origins = foe, targets, staying, after
    cdef int target
    while origins:
        staying, targets = foe ^ only(pop_node(&origins)), at.free & ~foe
        while targets:
            target = pop_node(&targets)
            after = staying | only(target)
            if not has_column(
                capturing if in_mill(at.geometry, after, target) else quiet,
                extract_bits(after, at.free),
            ):
                return True
    return False
