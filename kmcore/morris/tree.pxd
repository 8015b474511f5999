from kmcore.morris.context cimport Context
from kmcore.morris.steps cimport Step

cdef enum:
    FIRST_STEP = -1  # in place of a reduction


cdef int reduction_at(const Context* context, int ply, int depth, int tried) noexcept nogil
cdef int try_step(
    Context* context, int ply, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil
