from kmcore.memory cimport Memory


cdef class Buffer(Memory):
    pass
