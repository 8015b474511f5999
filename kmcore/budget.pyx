"""Search limits and time management: a deadline, a node limit and a stop flag."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

import os
from random import Random


cdef extern from * nogil:
    int load_flag "__atomic_load_n" (const int* flag, int order)
    void store_flag "__atomic_store_n" (int* flag, int value, int order)
    void store_count "__atomic_store_n" (int64_t* count, int64_t value, int order)
    void load_time "__atomic_load" (const double* shared, double* value, int order)
    void store_time "__atomic_store" (double* shared, double* value, int order)
    const int RELAXED "__ATOMIC_RELAXED"

cdef enum:
    POLL_INTERVAL = 256  # nodes

# Shared, since seeding a new generator would cost more than a book move.
cdef object UNSEEDED = Random()
os.register_at_fork(after_in_child=UNSEEDED.seed)


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef double read_clock(Meter* meter) noexcept nogil:
    """The virtual time. A change of `due` starts a new segment, at a new rate."""
    cdef VirtualClock* clock = &meter.clock
    cdef double due, real = now()
    cdef double time = clock.virtual_origin + (real - clock.real_origin) * clock.rate
    load_time(&meter.signals.due, &due, RELAXED)
    due = min(due, clock.end)
    if real >= due:
        return clock.end
    if due != clock.due:
        clock[0] = VirtualClock(clock.end, due, real, time, (clock.end - time) / (due - real))
    return time


cdef void note_timeout(Meter* meter) noexcept nogil:
    store_flag(&meter.signals.timed_out, True, RELAXED)


cdef bint is_past_deadline(Meter* meter) noexcept nogil:
    if read_clock(meter) < meter.deadline:
        return False
    note_timeout(meter)
    return True


cdef bint check_limits(Meter* meter) noexcept nogil:
    """Poll every limit, and publish the node count. True means that the search must stop."""
    if (
        meter.spent
        or meter.nodes >= meter.node_limit
        or load_flag(&meter.signals.cancelled, RELAXED)
        or is_past_deadline(meter)
    ):
        meter.spent = True
        meter.nodes = min(meter.nodes, meter.node_limit)
        meter.next_poll = 0
    else:
        meter.next_poll = min(meter.nodes + POLL_INTERVAL, meter.node_limit)
    store_count(&meter.signals.nodes, meter.nodes, RELAXED)
    return meter.spent


cdef class Cancel:
    """A flag that any thread may set to stop the searches it was given to."""

    def __cinit__(self):
        self.signals.due = INFINITY

    def set(self):
        store_flag(&self.signals.cancelled, True, RELAXED)

    def is_set(self):
        return bool(load_flag(&self.signals.cancelled, RELAXED))


cdef class SearchControl(Cancel):
    """A stop flag that can also move a running search's deadline, and report on it.

    An earlier deadline shrinks every sub-budget in proportion, where cancelling drops the last.
    """

    def finish_within(self, double time_ms):
        """Move the deadline, either way, but never past the search's own time limit."""
        cdef double due = now() + time_ms / 1000
        store_time(&self.signals.due, &due, RELAXED)

    @property
    def nodes(self):
        """The search's node count when it last polled its limits, or when it ended."""
        return self.signals.nodes

    @property
    def timed_out(self):
        """Whether time, rather than nodes or a result, ended any part of the search."""
        return bool(load_flag(&self.signals.timed_out, RELAXED))


cdef class Budget:
    """The search limits and the random generator of one call. Its clock starts when it is made."""

    def __cinit__(self, double time_ms, nodes=None, seed=None, Cancel cancel=None):
        if not time_ms >= 0:
            raise ValueError(f"time_ms must be 0 or more, not {time_ms}")
        if nodes is not None and nodes < 1:
            raise ValueError(f"nodes must be 1 or more, not {nodes}")
        self.started = now()
        self.cancel = cancel or Cancel()
        self.rng = UNSEEDED if seed is None else Random(seed)
        self.repeatable = seed is not None and nodes is not None
        self.tables = {}
        cdef double end = self.started + time_ms / 1000
        self.meter.deadline = end
        self.meter.clock = VirtualClock(end, end, self.started, self.started, 1)
        self.meter.node_limit = INT64_MAX if nodes is None else min(nodes, INT64_MAX)
        self.meter.signals = &self.cancel.signals

    @property
    def nodes(self):
        return self.meter.nodes

    @property
    def elapsed_ms(self):
        return round((now() - self.started) * 1000, 3)

    def nodes_left(self, double nodes_per_ms):
        """How many more nodes a search of that speed could visit."""
        cdef double ms_left = (self.meter.deadline - read_clock(&self.meter)) * 1000
        cdef double in_time = ms_left / self.meter.clock.rate * nodes_per_ms if ms_left > 0 else 0
        return max(0, min(self.meter.node_limit - self.meter.nodes, in_time))

    @property
    def spent(self):
        return check_limits(&self.meter)

    def limited(self, double share=1, nodes=None):
        """A sub-budget, as a context: `share` of what is left, and at most `nodes`."""
        return _SubBudget(self, share, INT64_MAX if nodes is None else nodes)


cdef class _SubBudget:
    """Tightens the limits in place. On exit it restores them, and publishes the nodes spent."""

    cdef Budget budget
    cdef Meter parent
    cdef double share
    cdef int64_t nodes

    def __cinit__(self, Budget budget not None, double share, int64_t nodes):
        self.budget, self.share, self.nodes = budget, share, nodes

    def __enter__(self):
        cdef Meter* meter = &self.budget.meter
        cdef int64_t nodes_left = meter.node_limit - meter.nodes
        cdef double start = read_clock(meter)
        self.parent = meter[0]
        if self.share < 1:
            nodes_left = <int64_t>(nodes_left * self.share)
            meter.deadline = start + (meter.deadline - start) * self.share
        meter.node_limit = meter.nodes + min(nodes_left, self.nodes)
        meter.next_poll = 0

    def __exit__(self, kind, error, traceback):
        cdef Meter* meter = &self.budget.meter
        self.parent.nodes, self.parent.clock, self.parent.next_poll = meter.nodes, meter.clock, 0
        meter[0] = self.parent
        store_count(&meter.signals.nodes, meter.nodes, RELAXED)
