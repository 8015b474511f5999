"""Builds each symmetry's permutation of the edges."""

from kmcore.bits cimport popcount

cdef enum:
    MIRROR_X = 1
    MIRROR_Y = 2
    TRANSPOSE = 4


cdef Symmetries find_symmetries(const Grid* grid) noexcept nogil:
    # On a lattice of dots, edge middles and box centres, edges are every second point.
    cdef int width = 2 * grid.cols + 1, height = 2 * grid.rows + 1
    cdef int which, edge, x, y
    cdef Symmetries symmetries
    symmetries.count = 8 if grid.rows == grid.cols else 4
    for which in range(symmetries.count):
        for edge in range(popcount(grid.edges)):
            x, y = (2 * edge + 1) % width, (2 * edge + 1) // width
            if which & MIRROR_X:
                x = width - 1 - x
            if which & MIRROR_Y:
                y = height - 1 - y
            if which & TRANSPOSE:
                x, y = y, x
            symmetries.image[which][edge] = (y * width + x) // 2
    return symmetries
