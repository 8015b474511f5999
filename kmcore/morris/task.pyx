"""What the builds of kernel.pyx have in common."""


cdef extern from "bits.h":
    bint has_tuned_instructions "km_has_tuned_instructions" ()


cdef class Solver:
    cdef void solve(self, Task* task, void* scratch) noexcept nogil:
        """Fill in the task's ranking. `scratch` has room for a wide Context."""


def runs_tuned_kernels():
    return has_tuned_instructions()
