"""The transposition table of the exact search: proven bounds on quiet positions.

It has no hash collisions, where Zobrist hashing would. The hash is a bijection; its top bits
choose the bucket, and the entry stores all the others.
"""

from kmcore.bits cimport prefetch
from kmcore.dots.rules.bitset cimport GOLDEN_RATIO, Bitset

ctypedef Bitset Entry

cdef enum:
    BUCKET_SIZE = 2
    # An entry is as wide as a bitboard. From its lowest bit: the work, the two bounds, and the key.
    MOVER_SHIFT = 4
    OPPONENT_SHIFT = 10
    KEY_SHIFT = 16
    WORK_MASK = 15
    BOUND_MASK = 63


cdef struct Bounds:
    # A lower bound on each player's boxes. A miss reads as 0 and 0, which is always true.
    int mover
    int opponent


cdef struct Buckets:
    Entry* entries
    int shift


cdef inline Buckets buckets_in(void* start, size_t size) noexcept nogil:
    """`size` is a power of two, and holds 2 ** KEY_SHIFT buckets or more."""
    cdef Buckets buckets = Buckets(<Entry*>start, 8 * sizeof(Entry))
    while size > BUCKET_SIZE * sizeof(Entry):
        size, buckets.shift = size // 2, buckets.shift - 1
    return buckets


cdef inline Bitset fibonacci_hash(Bitset bits) noexcept nogil:
    """The multiplier is odd, so no two inputs have the same hash."""
    return bits * GOLDEN_RATIO


cdef inline Entry* bucket_of(Buckets buckets, Bitset key) noexcept nogil:
    return buckets.entries + <size_t>(key >> buckets.shift) * BUCKET_SIZE


cdef inline bint matches(Entry entry, Bitset key) noexcept nogil:
    return (entry ^ key << KEY_SHIFT) >> KEY_SHIFT == 0


cdef inline void tt_prefetch(Buckets buckets, Bitset key) noexcept nogil:
    prefetch(bucket_of(buckets, key))


cdef inline Bounds tt_probe(Buckets buckets, Bitset key) noexcept nogil:
    """Branchless, since hits and misses are hard to predict."""
    cdef const Entry* bucket = bucket_of(buckets, key)
    cdef unsigned int entry = 0
    cdef int slot
    for slot in range(BUCKET_SIZE):
        entry |= <unsigned int>bucket[slot] & -<unsigned int>matches(bucket[slot], key)
    return Bounds(entry >> MOVER_SHIFT & BOUND_MASK, entry >> OPPONENT_SHIFT & BOUND_MASK)


cdef inline void tt_store(Buckets buckets, Bitset key, Bounds bounds, int work) noexcept nogil:
    """Replace the position's own entry, or else the one that took the least work to prove."""
    cdef Entry* bucket = bucket_of(buckets, key)
    cdef int slot, victim = 0
    for slot in range(BUCKET_SIZE):
        if matches(bucket[slot], key):
            victim = slot
            work = max(work, <int>(bucket[slot] & WORK_MASK))
            break
        if bucket[slot] & WORK_MASK < bucket[victim] & WORK_MASK:
            victim = slot
    bucket[victim] = key << KEY_SHIFT | (
        bounds.opponent << OPPONENT_SHIFT | bounds.mover << MOVER_SHIFT | min(work, <int>WORK_MASK)
    )
