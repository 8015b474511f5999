"""Makes the tables that table.pxd describes."""

from kmcore.budget cimport Budget

import threading

cdef enum:
    FEWEST_BUCKET_BITS = 16  # an entry has room for only 48 bits of its key
    MOST_BUCKET_BITS = 32
    USUAL_BUCKET_BITS = 18  # 4 MiB: a larger table loses more in cache misses than it saves

_this_thread = threading.local()


cdef class Table:
    """An empty table of 2 ** `bucket_bits` buckets, 16 bytes each."""

    def __cinit__(self, int bucket_bits=USUAL_BUCKET_BITS):
        if not FEWEST_BUCKET_BITS <= bucket_bits <= MOST_BUCKET_BITS:
            raise ValueError(f"a table can't have 2 ** {bucket_bits} buckets")
        self.memory = Memory(sizeof(uint64_t) * BUCKET_SIZE << bucket_bits)
        self.buckets = Buckets(<uint64_t*>self.memory.start, 64 - bucket_bits)


def table_for(Budget budget not None):
    """A new table for a repeatable search; else the thread's own, warm from earlier ones."""
    if budget.repeatable:
        return Table()
    if not hasattr(_this_thread, "table"):
        _this_thread.table = Table()
    return _this_thread.table
