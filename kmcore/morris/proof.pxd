from kmcore.morris.context cimport Context, Line


cdef void verify(Context* context, Line* line, bint is_best) noexcept nogil
