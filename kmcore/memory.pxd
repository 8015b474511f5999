cdef class Memory:
    cdef void* start
    cdef size_t size
