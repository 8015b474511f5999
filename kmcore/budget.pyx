"""What stops a search: a deadline, a node count or a cancel flag."""

from libc.stdint cimport INT64_MAX
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from random import Random


cdef extern from * nogil:
    int load_flag "__atomic_load_n" (const int* flag, int order)
    void store_flag "__atomic_store_n" (int* flag, int value, int order)
    const int RELAXED "__ATOMIC_RELAXED"

cdef enum:
    NODES_BETWEEN_CHECKS = 256


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef bint check_limits(Meter* meter) noexcept nogil:
    if (
        meter.spent
        or meter.nodes >= meter.node_limit
        or load_flag(meter.cancelled, RELAXED)
        or now() >= meter.deadline
    ):
        meter.spent = True
        meter.nodes = min(meter.nodes, meter.node_limit)
        meter.next_check = 0
    else:
        meter.next_check = min(meter.nodes + NODES_BETWEEN_CHECKS, meter.node_limit)
    return meter.spent


cdef class Cancel:
    """A flag that any thread may set to stop the searches it was given to."""

    def set(self):
        store_flag(&self.flag, True, RELAXED)

    def is_set(self):
        return bool(load_flag(&self.flag, RELAXED))


cdef class Budget:
    """The limits and the randomness of one call. Its clock starts when it is made."""

    def __cinit__(self, double time_ms, nodes=None, seed=None, Cancel cancel=None):
        if not time_ms >= 0:
            raise ValueError(f"time_ms must be 0 or more, not {time_ms}")
        if nodes is not None and nodes < 1:
            raise ValueError(f"nodes must be 1 or more, not {nodes}")
        self.started = now()
        self.cancel = cancel or Cancel()
        self.rng = Random(seed)
        self.repeatable = seed is not None and nodes is not None
        self.meter.deadline = self.started + time_ms / 1000
        self.meter.node_limit = INT64_MAX if nodes is None else min(nodes, INT64_MAX)
        self.meter.cancelled = &self.cancel.flag

    @property
    def nodes(self):
        return self.meter.nodes

    @property
    def elapsed_ms(self):
        return round((now() - self.started) * 1000, 3)

    @property
    def spent(self):
        return check_limits(&self.meter)

    def limited(self, double share=1, nodes=None):
        """A context in which only `share` of what is left, and at most `nodes`, may be spent."""
        return _Allowance(self, share, INT64_MAX if nodes is None else nodes)


cdef class _Allowance:
    cdef Budget budget
    cdef Meter whole
    cdef double share
    cdef int64_t nodes

    def __cinit__(self, Budget budget not None, double share, int64_t nodes):
        self.budget, self.share, self.nodes = budget, share, nodes

    def __enter__(self):
        cdef Meter* meter = &self.budget.meter
        cdef int64_t nodes_left = meter.node_limit - meter.nodes
        cdef double start = now()
        self.whole = meter[0]
        if self.share < 1:
            nodes_left = <int64_t>(nodes_left * self.share)
            meter.deadline = start + (meter.deadline - start) * self.share
        meter.node_limit = meter.nodes + min(nodes_left, self.nodes)
        meter.next_check = 0

    def __exit__(self, kind, error, traceback):
        cdef Meter* meter = &self.budget.meter
        self.whole.nodes, self.whole.next_check = meter.nodes, 0
        meter[0] = self.whole
