"""The transposition table of the exact search: proven bounds on quiet positions.

It has no hash collisions, where Zobrist hashing would. The hash is a bijection; its top bits
choose the bucket, and the entry stores all the others.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport prefetch
from kmcore.memory cimport Memory

cdef enum:
    BUCKET_SIZE = 2
    # An entry is one word. From its lowest bit: the depth, the two bounds, and the key.
    MOVER_SHIFT = 6
    OPPONENT_SHIFT = 11
    KEY_SHIFT = 16
    DEPTH_MASK = 63
    BOUND_MASK = 31


cdef struct Bounds:
    # A lower bound on each player's boxes. A miss reads as 0 and 0, which is always true.
    int mover
    int opponent


cdef struct Buckets:
    uint64_t* entries
    int shift


cdef class TranspositionTable:
    cdef Memory memory
    cdef Buckets buckets


cdef inline uint64_t fibonacci_hash(uint64_t bits) noexcept nogil:
    """The multiplier is odd, so no two inputs have the same hash."""
    return bits * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t* bucket_of(Buckets buckets, uint64_t key) noexcept nogil:
    return buckets.entries + (key >> buckets.shift) * BUCKET_SIZE


cdef inline bint matches(uint64_t entry, uint64_t key) noexcept nogil:
    return (entry ^ key << KEY_SHIFT) >> KEY_SHIFT == 0


cdef inline void tt_prefetch(Buckets buckets, uint64_t key) noexcept nogil:
    prefetch(bucket_of(buckets, key))


cdef inline Bounds tt_probe(Buckets buckets, uint64_t key) noexcept nogil:
    """Branchless, since hits and misses are hard to predict."""
    cdef const uint64_t* bucket = bucket_of(buckets, key)
    cdef uint64_t entry = 0
    cdef int slot
    for slot in range(BUCKET_SIZE):
        entry |= bucket[slot] & -<uint64_t>matches(bucket[slot], key)
    return Bounds(entry >> MOVER_SHIFT & BOUND_MASK, entry >> OPPONENT_SHIFT & BOUND_MASK)


cdef inline void tt_store(Buckets buckets, uint64_t key, Bounds bounds, int depth) noexcept nogil:
    """Replace the position's own entry, or else the shallowest. Depth is in free edges."""
    cdef uint64_t* bucket = bucket_of(buckets, key)
    cdef int slot, victim = 0
    for slot in range(BUCKET_SIZE):
        if matches(bucket[slot], key):
            victim = slot
            break
        if bucket[slot] & DEPTH_MASK < bucket[victim] & DEPTH_MASK:
            victim = slot
    bucket[victim] = (
        key << KEY_SHIFT | bounds.opponent << OPPONENT_SHIFT | bounds.mover << MOVER_SHIFT | depth
    )
