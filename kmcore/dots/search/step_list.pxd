"""A move list for the root, where moves are single steps. It needs no heap and no GIL."""

from kmcore.dots.rules.bitboard cimport Edges
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit


cdef struct StepList:
    int count
    int[MAX_EDGES] edge


cdef inline void append(StepList* steps, int edge) noexcept nogil:
    steps.edge[steps.count] = edge
    steps.count += 1


cdef inline int read_step(Edges free, step) except -1:
    if not (0 <= step < MAX_EDGES and free & bit(step)):
        raise ValueError(f"edge {step} is not free")
    return step


cdef inline StepList read_steps(Edges free, steps) except *:
    """A caller's steps. Each must be free and given once, which also bounds their count."""
    cdef StepList checked
    checked.count = 0
    for step in steps:
        free ^= bit(read_step(free, step))
        append(&checked, step)
    return checked


cdef inline list as_list(const StepList* steps):
    return [steps.edge[index] for index in range(steps.count)]
