"""Reads another row as if its columns were numbered like this one's.

When the hero's pieces change, so do the free nodes and the symmetry, which permutes the bits of
the columns' numbers. A gather of whole words settles most bits, and delta swaps settle the rest.
"""

from libc.stdint cimport uint32_t, uint64_t

from kmcore.bits cimport lsb64, popcount, prefetch
from kmcore.morris.tablebase.indexing cimport Geometry, Row, image, row_of
from kmcore.morris.tablebase.nodeset cimport ALL_NODES, NODES, NodeSet, only, pop_node, rank_in
from kmcore.morris.tablebase.solver.columns cimport SWAP, Masks, apply, select, vectors_per_row
from kmcore.morris.tablebase.solver.simd cimport VECTOR_BITS, WORD_BITS, Vector

cdef enum:
    RUN_BITS = 5  # the gather looks up the low and the high bits of a word's number apart
    RUN = 1 << RUN_BITS
    CACHE_LINE = 64


cdef inline void read_row(
    const Geometry* geometry,
    const Masks* masks,
    Vector* out,
    const Vector* table,
    NodeSet hero,
    NodeSet other,
) noexcept nogil:
    """Copy the row of `other` into `out`, in the columns of `hero`. They differ by one step.

    Columns with a piece on a node of `other` are left meaningless. After a capture the row is
    twice as long, and the columns that count are its first half.
    """
    cdef Row row = row_of(geometry, other)
    cdef NodeSet columns = ALL_NODES & ~hero, vacated = hero & ~other
    cdef NodeSet source_columns = ALL_NODES & ~image(geometry, row.symmetry, other)
    cdef int[NODES] wanted
    cdef int node, width = 0, source_width = popcount(source_columns)
    while columns or vacated:
        node = pop_node(&columns) if columns else pop_node(&vacated)
        if other & only(node) and vacated:
            node = pop_node(&vacated)
        if other & only(node):
            wanted[width] = source_width
        else:
            node = lsb64(image(geometry, row.symmetry, only(node)))
            wanted[width] = rank_in(source_columns, node)
        width += 1
    table += row.number * vectors_per_row(popcount(other))
    permute(masks, out, table, wanted, width, source_width)


cdef inline void permute(
    const Masks* masks,
    Vector* out,
    const Vector* source,
    const int* wanted,
    int width,
    int source_width,
) noexcept nogil:
    """Bit j of a column's number in `out` is bit `wanted[j]` in `source`, if that has one."""
    cdef int[NODES] held
    cdef int high, low
    cdef uint32_t both
    for low in range(NODES):
        held[low] = low
    low = 0
    for high in range(WORD_BITS, width):
        held[high] = wanted[high]
        if wanted[high] < WORD_BITS:
            # A gather can't reach into words, so this place first takes a bit that is bound there.
            while wanted[low] < WORD_BITS:
                low += 1
            held[high] = wanted[low]
            low += 1
    gather(<uint64_t*>out, <const uint64_t*>source, held, width, source_width)
    cdef size_t vectors = (<size_t>1) << (width - VECTOR_BITS)
    for high in reversed(range(width)):
        if held[high] != wanted[high]:
            low = 0
            while held[low] != wanted[high]:
                low += 1
            held[low] = held[high]
            both = only(low) | only(high)
            apply(SWAP, out, out, select(masks, vectors, only(low), only(high), both))


cdef inline void gather(
    uint64_t* out, const uint64_t* source, const int* held, int width, int source_width
) noexcept nogil:
    cdef uint32_t[RUN] in_run
    cdef uint32_t[1 << (NODES - WORD_BITS - RUN_BITS)] runs
    cdef size_t run, line
    cdef int word, run_bits = width - WORD_BITS - RUN_BITS
    # The hardware prefetcher can't follow the gather's order.
    for line in range(((<size_t>1) << source_width) // (8 * CACHE_LINE)):
        prefetch(<const char*>source + line * CACHE_LINE)
    list_offsets(in_run, held + WORD_BITS, RUN_BITS, source_width)
    list_offsets(runs, held + WORD_BITS + RUN_BITS, run_bits, source_width)
    for run in range((<size_t>1) << run_bits):
        for word in range(RUN):
            out[run * RUN + word] = (source + runs[run])[in_run[word]]


cdef inline void list_offsets(
    uint32_t* offsets, const int* held, int bits, int source_width
) noexcept nogil:
    """The source's word for each value of some bits of a word's number."""
    cdef uint32_t stride, value
    cdef int place
    offsets[0] = 0
    for place in range(bits):
        stride = only(held[place] - WORD_BITS) if held[place] < source_width else 0
        for value in range(only(place)):
            offsets[only(place) + value] = offsets[value] + stride
