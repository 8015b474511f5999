cdef class FrameCache:
    cdef list files, first_frames, frames
    cdef bytearray referenced
    cdef object queue
    cdef readonly Py_ssize_t size, limit

    cdef bytes get(self, Py_ssize_t number)
    cdef bytes _load(self, Py_ssize_t number)
