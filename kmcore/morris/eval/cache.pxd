"""The evaluation cache: direct-mapped, always-replace, and open to hash collisions.

Each iteration revisits most of the last one's positions, and many transpose. An entry also holds
the two threats that the search asks about at a leaf, so that a hit skips threat detection too.
"""

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from kmcore.morris.eval.threats cimport ThreatInfo
from kmcore.morris.rules.bitboard cimport WIDE
from kmcore.morris.rules.zobrist cimport CHECK_SHIFT


cdef extern from "morris/rules/dimensions.h":
    enum:
        EVAL_CACHE_SIZE "KM_EVAL_CACHE_SIZE"

cdef enum:  # the flags of an entry
    FILLED = 1
    WE_THREATEN_MILL = 2
    THEY_THREATEN_SQUARE = 4


cdef struct EvalEntry:
    uint32_t check
    int16_t raw_eval
    uint16_t flags


cdef struct EvalCache:
    uint64_t mask  # the entries in use, less one
    EvalEntry[EVAL_CACHE_SIZE] entries


cdef inline void clear_eval_cache(EvalCache* cache, uint64_t size) noexcept nogil:
    """Use at most `size` entries, which is a power of two."""
    cache.mask = min(size, <uint64_t>EVAL_CACHE_SIZE) - 1
    memset(cache.entries, 0, (cache.mask + 1) * sizeof(EvalEntry))


cdef inline EvalEntry* eval_slot(EvalCache* cache, uint64_t key) noexcept nogil:
    return &cache.entries[key & cache.mask]


cdef inline bint is_eval_hit(const EvalEntry* entry, uint64_t key) noexcept nogil:
    return entry.check == _eval_check(key) and entry.flags != 0


cdef inline void store_eval(
    EvalEntry* entry, uint64_t key, int raw_eval, const ThreatInfo* info
) noexcept nogil:
    entry.check, entry.raw_eval = _eval_check(key), raw_eval
    entry.flags = FILLED | (WE_THREATEN_MILL if info.us.mills else 0)
    if WIDE and info.them.squares:
        entry.flags |= THEY_THREATEN_SQUARE


cdef inline uint32_t _eval_check(uint64_t key) noexcept nogil:
    """The key's check, and 16 more of its bits that play no part in the index."""
    return (key >> CHECK_SHIFT << 16) | (key >> 24 & 0xFFFF)
