"""Makes the tables that table.pxd describes."""

import threading

from kmcore.budget cimport Budget

cdef enum:
    FEWEST_BUCKET_BITS = 16  # an entry has no room for more than 48 bits of its key
    MOST_BUCKET_BITS = 19  # 16 MiB

_this_thread = threading.local()


cdef class Table:
    """An empty table with room for about `nodes` positions, up to its greatest size."""

    def __cinit__(self, nodes):
        cdef int bits = (nodes // BUCKET_SIZE).bit_length()
        bits = min(max(bits, FEWEST_BUCKET_BITS), MOST_BUCKET_BITS)
        self.memory = Memory(sizeof(uint64_t) * BUCKET_SIZE << bits)
        self.buckets = Buckets(<uint64_t*>self.memory.start, 64 - bits)


def table_for(Budget budget not None):
    """A new table for a repeatable search; else the thread's own, warm from earlier ones."""
    if budget.repeatable:
        return Table(budget.meter.node_limit - budget.meter.nodes)
    if not hasattr(_this_thread, "table"):
        _this_thread.table = Table(BUCKET_SIZE << MOST_BUCKET_BITS)
    return _this_thread.table
