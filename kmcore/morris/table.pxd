"""The transposition table. It trusts hashes, so proof.pxd takes only hints from it."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport Tables
from kmcore.morris.steps cimport CAPTURE, HAND, NO_STEP, Step, origin_of, target_of

cdef enum:
    WAYS = 4  # entries in a bucket
    CHECK_SHIFT = 48
    AT_LEAST = 1
    AT_MOST = 2
    EXACT = 3
    AGE_UNIT = 4  # an entry's stamp is its search's age plus its bound


cdef struct Entry:
    uint16_t check
    Step step
    int16_t score
    uint8_t depth
    uint8_t stamp


cdef struct Table:
    Entry* entries
    uint64_t last_bucket  # the number of buckets is a power of two
    uint8_t age


cdef inline uint64_t key_of(const Tables* tables, const Position* position) noexcept nogil:
    """The top bits are the check. The rest, which pick the bucket, depend on the pieces alone."""
    cdef uint64_t counters = (
        position.mover
        | position.owed << 1
        | position.armies[0].in_hand << 4
        | position.armies[1].in_hand << 10
    )
    return position.pieces_key ^ (counters * (tables.key | 1)) << CHECK_SHIFT


cdef inline Entry* bucket_of(const Table* table, uint64_t key) noexcept nogil:
    return table.entries + (key & table.last_bucket) * WAYS


cdef inline uint64_t pieces_key_after(
    const Tables* tables, const Position* position, Step step
) noexcept nogil:
    cdef int origin = origin_of(step), owner = position.mover ^ (origin == CAPTURE)
    cdef uint64_t key = position.pieces_key ^ tables.nodes[target_of(step)].keys[owner]
    return key ^ tables.nodes[origin].keys[owner] if origin < HAND else key


cdef inline const Entry* probe(const Table* table, uint64_t key) noexcept nogil:
    cdef const Entry* bucket = bucket_of(table, key)
    cdef const Entry* found = NULL
    cdef int way
    for way in range(WAYS):
        found = bucket + way if bucket[way].check == key >> CHECK_SHIFT else found
    return found


cdef inline int _worth_keeping(const Table* table, const Entry* entry) noexcept nogil:
    return entry.depth - 2 * <uint8_t>(table.age - (entry.stamp & ~EXACT))


cdef inline void store(
    Table* table, uint64_t key, Step step, int score, int depth, int bound
) noexcept nogil:
    cdef Entry* bucket = bucket_of(table, key)
    cdef Entry* entry = bucket
    cdef int way
    for way in range(WAYS):
        if bucket[way].check == key >> CHECK_SHIFT:
            entry = bucket + way
            step = entry.step if step == NO_STEP else step
            break
        if _worth_keeping(table, bucket + way) < _worth_keeping(table, entry):
            entry = bucket + way
    entry[0] = Entry(key >> CHECK_SHIFT, step, score, depth, table.age | bound)
