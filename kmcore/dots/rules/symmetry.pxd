"""The board's symmetries, which are reflections and rotations, and canonical forms under them."""

from kmcore.dots.rules.bitboard cimport Edges, Grid
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, pop_lsb, popcount

cdef enum:
    MAX_SYMMETRIES = 8
    MIRROR_X = 1
    MIRROR_Y = 2
    TRANSPOSE = 4


cdef struct Symmetries:
    int count  # 8 on a square board, else 4; the first is the identity
    unsigned char[MAX_SYMMETRIES][MAX_EDGES] image  # a permutation of the edges for each


cdef inline Symmetries find_symmetries(const Grid* grid) noexcept nogil:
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


cdef inline Edges transform(const Symmetries* symmetries, int which, Edges edges) noexcept nogil:
    cdef Edges image = 0
    while edges:
        image |= bit(symmetries.image[which][pop_lsb(&edges)])
    return image


cdef inline Edges canonical_form(const Symmetries* symmetries, Edges edges) noexcept nogil:
    """The least of the images, which symmetric positions share."""
    cdef Edges least = edges
    cdef int which
    for which in range(1, symmetries.count):
        least = min(least, transform(symmetries, which, edges))
    return least
