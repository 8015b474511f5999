"""The interface that the builds of kernel.pyx share."""


cdef extern from "bits.h":
    bint has_tuned_instructions "km_has_tuned_instructions" ()


cdef class BaseKernel:
    cdef void run(self, Task* task, void* scratch) noexcept nogil:
        """Fill in the task's root moves. `scratch` has room for a wide build's Worker."""


def cpu_runs_tuned_kernels():
    return has_tuned_instructions()
