"""A move list for the root, where moves are single steps. It needs no heap and no GIL."""

from kmcore.bits cimport bit, pop_lsb64
from kmcore.dots.rules.bitboard cimport MAX_EDGES, Edges


cdef struct StepList:
    int count
    int[MAX_EDGES] edge


cdef inline void append(StepList* steps, int edge) noexcept nogil:
    steps.edge[steps.count] = edge
    steps.count += 1


cdef inline StepList legal_steps(Edges free) noexcept nogil:
    cdef StepList steps
    steps.count = 0
    while free:
        append(&steps, pop_lsb64(&free))
    return steps


cdef inline StepList read_steps(Edges free, steps) except *:
    """A caller's steps. Each must be free and given once, which also bounds their count."""
    cdef StepList checked
    checked.count = 0
    for step in steps:
        if not (0 <= step < MAX_EDGES and free & bit(step)):
            raise ValueError(f"edge {step} is not free")
        free ^= bit(step)
        append(&checked, step)
    return checked


cdef inline list as_list(const StepList* steps):
    return [steps.edge[index] for index in range(steps.count)]
