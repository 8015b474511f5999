"""The search limits as compiled searches see them, without the GIL."""

from libc.stdint cimport int64_t


cdef struct Signals:  # shared with other threads, through relaxed atomics
    int cancelled
    int timed_out
    int64_t nodes
    double due  # the real time by which a SearchControl wants the search to end


cdef struct VirtualClock:
    # Piecewise linear in real time. It runs fast when it must reach `end` by an earlier `due`,
    # which scales every sub-budget's deadline at once.
    double end
    double due
    double real_origin
    double virtual_origin
    double rate


cdef struct Meter:  # one search's node counter and limits
    int64_t nodes
    int64_t next_poll  # the node count at which the clock and the signals are next polled
    int64_t node_limit
    double deadline  # on the virtual clock
    VirtualClock clock
    Signals* signals
    bint spent  # the stop flag


cdef class Cancel:
    cdef Signals signals


cdef class Budget:
    cdef Meter meter
    cdef double started
    cdef Cancel cancel
    cdef readonly object rng
    cdef readonly bint repeatable
    cdef readonly dict tables  # transposition tables that last just as long as the budget


cdef double read_clock(Meter* meter) noexcept nogil
cdef void note_timeout(Meter* meter) noexcept nogil
cdef bint check_limits(Meter* meter) noexcept nogil


cdef inline bint spend_node(Meter* meter) noexcept nogil:
    """Count one node. True means that the search must stop, and it stays true."""
    meter.nodes += 1
    return meter.nodes >= meter.next_poll and check_limits(meter)
