"""The board's symmetries, which are reflections and rotations, and canonical forms under them."""

from kmcore.bits cimport bit, pop_lsb64
from kmcore.dots.rules.bitboard cimport MAX_EDGES, Edges, Grid

cdef enum:
    MAX_SYMMETRIES = 8


cdef struct Symmetries:
    int count  # 8 on a square board, else 4; the first is the identity
    unsigned char[MAX_SYMMETRIES][MAX_EDGES] image  # a permutation of the edges for each


cdef Symmetries find_symmetries(const Grid* grid) noexcept nogil


cdef inline Edges transform(const Symmetries* symmetries, int which, Edges edges) noexcept nogil:
    cdef Edges image = 0
    while edges:
        image |= bit(symmetries.image[which][pop_lsb64(&edges)])
    return image


cdef inline Edges canonical_form(const Symmetries* symmetries, Edges edges) noexcept nogil:
    """The least of the images, which symmetric positions share."""
    cdef Edges least = edges
    cdef int which
    for which in range(1, symmetries.count):
        least = min(least, transform(symmetries, which, edges))
    return least
