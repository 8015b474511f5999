from libc.stdint cimport int64_t


cdef struct Signals:  # shared with other threads
    int cancelled
    int ran_out
    int64_t nodes
    double due


cdef struct Clock:
    # A budget's own time, which runs fast when it has to reach its `end` by an earlier `due`.
    double end
    double due
    double set_at
    double set_to
    double speed


cdef struct Meter:
    int64_t nodes
    int64_t next_check  # the node count at which the limits are looked at again
    int64_t node_limit
    double deadline  # on the budget's clock
    Clock clock
    Signals* signals
    bint spent


cdef class Cancel:
    cdef Signals signals


cdef class Budget:
    cdef Meter meter
    cdef double started
    cdef Cancel cancel
    cdef readonly object rng
    cdef readonly bint repeatable


cdef bint check_limits(Meter* meter) noexcept nogil


cdef inline bint spend_node(Meter* meter) noexcept nogil:
    """Count one node. True means that the search must stop, and it stays true."""
    meter.nodes += 1
    return meter.nodes >= meter.next_check and check_limits(meter)
