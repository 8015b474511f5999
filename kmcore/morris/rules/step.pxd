"""Move encoding. A step is one ply: a placement, a slide, a flight or a capture."""

from libc.stdint cimport uint16_t

ctypedef uint16_t Step  # origin * STEP_BASE + target

cdef enum:  # a step's origin is a node, or one of these
    HAND = 116
    CAPTURE = 117

cdef enum:
    STEP_BASE = 128
    STEP_CODES = (CAPTURE + 1) * STEP_BASE
    NO_STEP = 0  # from node 0 to itself
    MAX_STEPS = 1536  # in one position: 15 fliers, each with at most 101 empty nodes


cdef inline Step encode_step(int origin, int target) noexcept nogil:
    return origin * STEP_BASE + target


cdef inline int origin_of(Step step) noexcept nogil:
    return step // <unsigned>STEP_BASE


cdef inline int target_of(Step step) noexcept nogil:
    return step % <unsigned>STEP_BASE
