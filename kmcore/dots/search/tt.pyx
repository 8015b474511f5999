"""Allocates transposition tables, one for each thread."""

from kmcore.budget cimport Budget

import threading

cdef enum:
    MIN_BUCKET_BITS = 16  # an entry has room for only 48 bits of its key
    MAX_BUCKET_BITS = 32
    DEFAULT_BUCKET_BITS = 18  # 4 MiB: a larger table loses more in cache misses than it saves

_thread_local = threading.local()


cdef class TranspositionTable:
    """An empty table of 2 ** `bucket_bits` buckets, 16 bytes each."""

    def __cinit__(self, int bucket_bits=DEFAULT_BUCKET_BITS):
        if not MIN_BUCKET_BITS <= bucket_bits <= MAX_BUCKET_BITS:
            raise ValueError(f"a table can't have 2 ** {bucket_bits} buckets")
        self.memory = Memory(sizeof(uint64_t) * BUCKET_SIZE << bucket_bits)
        self.buckets = Buckets(<uint64_t*>self.memory.start, 64 - bucket_bits)


def table_for(Budget budget not None):
    """An empty table for a repeatable search; else the thread's own, warm from earlier ones."""
    if budget.repeatable:
        return TranspositionTable()
    if not hasattr(_thread_local, "table"):
        _thread_local.table = TranspositionTable()
    return _thread_local.table
