from kmcore.morris.context cimport Context, Line
from kmcore.morris.steps cimport MAX_STEPS, Step


cdef struct Ranking:
    int wanted  # how many of the best steps to score exactly
    int turns  # the depth of the last complete pass
    Line[MAX_STEPS] lines  # the best first
    Line extra  # for one more step, wherever it ranks; its length is 0 if none is wanted


cdef void rank_steps(Context* context, Ranking* ranking, Step extra) noexcept nogil
