"""A table that grows pass by pass, with each row's newest columns.

After the first few passes a row gains only a few columns. Its predecessors then take those one by
one, which costs far less than permuting the whole row.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport pop_lsb64, popcount
from kmcore.morris.tablebase.indexing cimport Row, image, row_of
from kmcore.morris.tablebase.nodeset cimport NodeSet, deposit_bits, extract_bits, only
from kmcore.morris.tablebase.solver.columns cimport set_column_if
from kmcore.morris.tablebase.solver.context cimport Context
from kmcore.morris.tablebase.solver.hero cimport hero_arrives
from kmcore.morris.tablebase.solver.simd cimport LANES, WORD_BITS, Vector, any_bit, lane_of

cdef enum:
    WORDS_PER_ENTRY = 2  # a row with more new columns than this allows is read whole


cdef struct Frontier:
    Vector* table
    NodeSet* newest  # `capacity` sets of the foe's pieces for each row
    int* counts  # of new columns, or more than `capacity`
    int capacity


cdef inline int capacity_for(size_t vectors) noexcept nogil:
    return vectors * LANES // WORDS_PER_ENTRY


cdef inline bint extend(
    const Context* at, Frontier* frontier, int row, const Vector* found
) noexcept nogil:
    """Add columns to a row, and say whether any was new."""
    cdef Vector* known = frontier.table + row * at.vectors
    cdef NodeSet* newest = frontier.newest + <size_t>row * frontier.capacity
    cdef size_t vector, first
    cdef Vector fresh
    cdef uint64_t word
    cdef int lane, count = 0
    for vector in range(at.vectors):
        fresh = found[vector] & ~known[vector]
        if not any_bit(fresh):
            continue
        known[vector] |= fresh
        for lane in range(LANES if count <= frontier.capacity else 0):
            word, first = lane_of(fresh, lane), (vector * LANES + lane) << WORD_BITS
            if count + popcount(word) > frontier.capacity:
                count = frontier.capacity + 1
                break
            while word:
                newest[count] = deposit_bits(first | pop_lsb64(&word), at.free)
                count += 1
    frontier.counts[row] = count
    return count > 0


cdef inline bint pull(
    const Context* at, Vector* out, const Frontier* frontier, int origin, int target
) noexcept nogil:
    """Add the wins by one slide or flight into the frontier. False means that it has no news."""
    cdef NodeSet foe, free = at.free, after = at.hero ^ only(origin) ^ only(target)
    cdef Row row = row_of(at.geometry, after)
    cdef int entry, count = frontier.counts[row.number], back = at.geometry.inverse[row.symmetry]
    cdef const NodeSet* newest = frontier.newest + <size_t>row.number * frontier.capacity
    if count > frontier.capacity:
        hero_arrives(at, out, frontier.table, after, target)
        return True
    for entry in range(count):
        foe = image(at.geometry, back, newest[entry])
        # Branch-free: a foe on the origin rules the step out, and then nothing is set.
        set_column_if(out, extract_bits(foe & free, free), not foe & only(origin))
    return count > 0
