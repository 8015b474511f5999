"""The interface that the builds of kernel.pyx share."""


cdef class BaseKernel:
    cdef void run(self, Task* task, void* scratch) noexcept nogil:
        """Fill in the task's root moves. `scratch` has room for a wide build's Worker."""
