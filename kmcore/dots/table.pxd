"""What has been proven about quiet positions, in a table of fixed size.

An entry can't be mistaken for another position's. Multiplying a key by an odd number loses
nothing; the product's top bits choose the bucket, and the entry stores all the others.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport prefetch
from kmcore.memory cimport Memory

cdef enum:
    BUCKET_SIZE = 2
    # Below the stored key, from the lowest bit: the effort, then the two bounds.
    MOVER_SHIFT = 6
    OTHER_SHIFT = 11
    KEY_SHIFT = 16
    EFFORT_MASK = 63
    BOUND_MASK = 31


cdef struct Bounds:
    # The boxes that each side is sure to take. An empty entry reads as 0 and 0, which is true.
    int mover
    int other


cdef struct Buckets:
    uint64_t* entries
    int shift


cdef class Table:
    cdef Memory memory
    cdef Buckets buckets


cdef inline uint64_t scramble(uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t* bucket_of(Buckets buckets, uint64_t scrambled) noexcept nogil:
    return buckets.entries + (scrambled >> buckets.shift) * BUCKET_SIZE


cdef inline bint belongs(uint64_t entry, uint64_t scrambled) noexcept nogil:
    return (entry ^ scrambled << KEY_SHIFT) >> KEY_SHIFT == 0


cdef inline void expect(Buckets buckets, uint64_t scrambled) noexcept nogil:
    prefetch(bucket_of(buckets, scrambled))


cdef inline Bounds recall(Buckets buckets, uint64_t scrambled) noexcept nogil:
    cdef const uint64_t* bucket = bucket_of(buckets, scrambled)
    cdef uint64_t entry = 0
    cdef int slot
    for slot in range(BUCKET_SIZE):
        entry |= bucket[slot] & -<uint64_t>belongs(bucket[slot], scrambled)
    return Bounds(entry >> MOVER_SHIFT & BOUND_MASK, entry >> OTHER_SHIFT & BOUND_MASK)


cdef inline void remember(
    Buckets buckets, uint64_t scrambled, Bounds bounds, int effort
) noexcept nogil:
    """Replace the position's own entry, or else the one that took the least effort."""
    cdef uint64_t* bucket = bucket_of(buckets, scrambled)
    cdef int slot, victim = 0
    for slot in range(BUCKET_SIZE):
        if belongs(bucket[slot], scrambled):
            victim = slot
            break
        if bucket[slot] & EFFORT_MASK < bucket[victim] & EFFORT_MASK:
            victim = slot
    bucket[victim] = (
        scrambled << KEY_SHIFT | bounds.other << OTHER_SHIFT | bounds.mover << MOVER_SHIFT | effort
    )
