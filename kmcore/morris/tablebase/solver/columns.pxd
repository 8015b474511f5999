"""Bit-parallel operations on a row: each treats every set of the foe's pieces at once.

Adding or removing a piece flips one bit of a column's number. For the row, that is a shift within
each word, a shuffle of each vector's words or a step to another vector, by which bit it is.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from kmcore.bits cimport bit, popcount
from kmcore.morris.tablebase.nodeset cimport NODES, only, pop_node
from kmcore.morris.tablebase.solver.simd cimport (
    LANES,
    VECTOR_BITS,
    WORD_BITS,
    Vector,
    shuffle,
    splat,
)

ctypedef uint32_t Column


cdef struct Masks:  # of the columns within one vector
    Vector lane_numbers
    Vector[NODES] having  # a given bit of their number
    Vector[2 * NODES] up_to  # NODES + n: those with at most n pieces


cdef struct Selection:
    # The columns that have some bits and lack others, each paired with a source column.
    Vector mask
    Vector source_lanes
    size_t first, varying, source_flip  # in the numbers of vectors
    int left, right  # the shifts that bring a source's bit to its column


cdef inline void fill_masks(Masks* masks) noexcept nogil:
    cdef int column, number, lane
    memset(masks, 0, sizeof(Masks))
    for lane in range(LANES):
        (<uint64_t*>&masks.lane_numbers)[lane] = lane
    for column in range(1 << VECTOR_BITS):
        for number in range(VECTOR_BITS):
            if column >> number & 1:
                set_column(&masks.having[number], column)
        for number in range(popcount(column), NODES):
            set_column(&masks.up_to[NODES + number], column)


cdef inline bint has_column(const Vector* row, Column column) noexcept nogil:
    return (<const uint64_t*>row)[column >> WORD_BITS] >> (column & 63) & 1


cdef inline void set_column(Vector* row, Column column) noexcept nogil:
    (<uint64_t*>row)[column >> WORD_BITS] |= bit(column & 63)


cdef inline void set_column_if(Vector* row, Column column, bint wanted) noexcept nogil:
    (<uint64_t*>row)[column >> WORD_BITS] |= <uint64_t>wanted << (column & 63)


cdef inline void clear_column(Vector* row, Column column) noexcept nogil:
    (<uint64_t*>row)[column >> WORD_BITS] &= ~bit(column & 63)


cdef inline size_t vectors_per_row(int hero_pieces) noexcept nogil:
    return (<size_t>1) << (NODES - hero_pieces - VECTOR_BITS)


cdef inline Vector up_to(const Masks* masks, size_t vector, int pieces) noexcept nogil:
    """The columns of a vector in which the foe has at most so many pieces."""
    return masks.up_to[NODES + pieces - popcount(vector)]


cdef inline Selection select(
    const Masks* masks, size_t vectors, Column has, Column lacks, Column flip
) noexcept nogil:
    """A column's source is its number XOR `flip`, whose bits must be among `has` and `lacks`."""
    cdef Selection chosen
    cdef Column inside = (has | lacks) & (only(VECTOR_BITS) - 1)
    cdef int number, distance = <int>(flip & lacks & 63) - <int>(flip & has & 63)
    chosen.mask = ~splat(0)
    while inside:
        number = pop_node(&inside)
        chosen.mask &= masks.having[number] ^ splat(-<uint64_t>(lacks >> number & 1))
    chosen.source_lanes = masks.lane_numbers ^ splat(flip >> WORD_BITS & (LANES - 1))
    chosen.first = has >> VECTOR_BITS
    chosen.varying = (vectors - 1) & ~((has | lacks) >> VECTOR_BITS)
    chosen.source_flip = flip >> VECTOR_BITS
    chosen.left, chosen.right = max(0, -distance), max(0, distance)
    return chosen


cdef enum Operation:
    COPY
    AND
    OR
    CLEAR
    SWAP  # a delta swap of each column with its source, within `row`


cdef inline void apply(
    Operation operation, Vector* row, const Vector* source, Selection chosen
) noexcept nogil:
    """Combine each chosen column of `row` with its source column. Inlining removes the switch."""
    cdef size_t at, subset = 0
    cdef Vector moved
    while True:
        at = chosen.first | subset
        moved = shuffle(source[at ^ chosen.source_flip], chosen.source_lanes)
        moved = moved << splat(chosen.left) >> splat(chosen.right)
        if operation == COPY:
            row[at] ^= (row[at] ^ moved) & chosen.mask
        elif operation == AND:
            row[at] &= moved | ~chosen.mask
        elif operation == OR:
            row[at] |= moved & chosen.mask
        elif operation == CLEAR:
            row[at] &= ~chosen.mask
        else:
            moved = (row[at] ^ moved) & chosen.mask
            row[at] ^= moved
            moved = moved << splat(chosen.right) >> splat(chosen.left)
            row[at ^ chosen.source_flip] ^= shuffle(moved, chosen.source_lanes)
        subset = (subset - chosen.varying) & chosen.varying  # the Carry-Rippler enumeration
        if not subset:
            return
