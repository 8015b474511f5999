"""The transposition table, in four-way buckets with depth- and age-preferred replacement.

An entry keeps only 16 check bits, so keys collide. A step from it must be tested for legality, and
verify.pxd uses it only for move ordering.
"""

from libc.stdint cimport int16_t, uint16_t, uint64_t, uint8_t

from kmcore.morris.rules.step cimport NO_STEP, Step
from kmcore.morris.rules.zobrist cimport CHECK_SHIFT
from kmcore.morris.search.units cimport DECISIVE

cdef enum Bound:
    BOUND_LOWER = 1
    BOUND_UPPER = 2
    BOUND_EXACT = 3

cdef enum:
    BUCKET_SIZE = 4
    GENERATION_DELTA = 4  # a generation leaves its two lowest bits to the bound


cdef struct TTEntry:
    uint16_t check
    Step step
    int16_t score
    uint8_t depth
    uint8_t generation_bound


cdef struct TranspositionTable:
    TTEntry* entries
    uint64_t mask  # the number of buckets, a power of two, less one
    uint8_t generation


cdef inline TTEntry* tt_bucket(const TranspositionTable* tt, uint64_t key) noexcept nogil:
    return tt.entries + (key & tt.mask) * BUCKET_SIZE


cdef inline const TTEntry* tt_probe(const TranspositionTable* tt, uint64_t key) noexcept nogil:
    cdef const TTEntry* bucket = tt_bucket(tt, key)
    cdef const TTEntry* found = NULL
    cdef int slot
    for slot in range(BUCKET_SIZE):
        found = bucket + slot if bucket[slot].check == key >> CHECK_SHIFT else found
    return found


cdef inline void tt_store(
    TranspositionTable* tt, uint64_t key, Step step, int score, int depth, int bound
) noexcept nogil:
    """Replace the position's own entry, keeping its step if there is no new one, or else the
    bucket's least valuable.
    """
    cdef TTEntry* bucket = tt_bucket(tt, key)
    cdef TTEntry* entry = bucket
    cdef int slot
    for slot in range(BUCKET_SIZE):
        if bucket[slot].check == key >> CHECK_SHIFT:
            entry = bucket + slot
            step = entry.step if step == NO_STEP else step
            break
        if _replacement_value(tt, bucket + slot) < _replacement_value(tt, entry):
            entry = bucket + slot
    entry[0] = TTEntry(key >> CHECK_SHIFT, step, score, depth, tt.generation | bound)


cdef inline int _replacement_value(
    const TranspositionTable* tt, const TTEntry* entry
) noexcept nogil:
    cdef uint8_t age = tt.generation - (entry.generation_bound & ~<int>BOUND_EXACT)
    return entry.depth - 2 * age


cdef inline int score_to_tt(int score, int ply) noexcept nogil:
    """The table counts a win's plies from its own position, and the search from the root."""
    return score + ply * ((score >= DECISIVE) - (score <= -DECISIVE))


cdef inline int score_from_tt(int score, int ply) noexcept nogil:
    return score_to_tt(score, -ply)
