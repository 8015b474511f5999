from kmcore.dots.grid cimport Edges, Grid

cdef enum:
    BOX = 16  # estimates are margins, in sixteenths of a box


cdef int evaluate(const Grid* grid, Edges free) noexcept nogil
