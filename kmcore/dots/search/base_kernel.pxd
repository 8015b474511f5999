from kmcore.budget cimport Budget
from kmcore.dots.eval.parameters cimport Network
from kmcore.dots.rules.bitset cimport Wide
from kmcore.dots.search.tt cimport Bounds
from kmcore.memory cimport Memory


cdef class TranspositionTable:
    cdef Memory memory
    cdef size_t entry_size  # of the kernels that use it; 0 until the first does


cdef class BaseKernel:
    cdef readonly Budget budget
    cdef TranspositionTable table
    cdef Network network

    # Once the budget is spent, the results of these two are meaningless.
    cdef bint reaches(self, Wide free, int target) noexcept nogil
    cdef int step_reaching(self, Wide free, int target) noexcept nogil

    # These two take a quiet position.
    cdef Bounds known_bounds(self, Wide free) noexcept nogil
    cdef float evaluate(self, Wide free, float* by_edge) noexcept nogil
