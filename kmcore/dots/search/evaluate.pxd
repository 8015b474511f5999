from kmcore.dots.rules.bitboard cimport Edges, Grid

cdef enum:
    BOX = 16  # evaluations are the mover's margin in fixed point: sixteenths of a box


cdef int evaluate(const Grid* grid, Edges free) noexcept nogil
