from libc.stdint cimport uint16_t, uint32_t

from kmcore.dots.rules.bitboard cimport Edges, Grid
from kmcore.dots.rules.bitset cimport MAX_EDGES, lsb
from kmcore.dots.rules.symmetry cimport MAX_SYMMETRIES, Symmetries

cdef enum:
    MAX_BORDER = 16
    MAX_INNER = 24
    LANE_BITS = 4  # the low bits of an inner index, which select a SIMD lane


cdef struct CanonicalBorder:
    uint16_t border_class
    uint16_t symmetry  # maps the border to its class's representative


cdef class BorderClasses:
    cdef Grid grid
    cdef Symmetries symmetries
    cdef readonly int inner_count
    cdef readonly list borders
    cdef int[MAX_INNER] inner_edges
    # Each edge's bit in a border index, and in an inner index under each symmetry; else 0.
    cdef uint32_t[MAX_EDGES] border_bit
    cdef uint32_t[MAX_SYMMETRIES][MAX_EDGES] inner_bit
    cdef CanonicalBorder[1 << MAX_BORDER] canonical_borders

    cdef void number_inner_edges(self) except *
    cdef void classify_borders(self) except *
    cdef CanonicalBorder canonicalize(self, Edges drawn) noexcept nogil
    cdef uint32_t inner_index(self, int symmetry, Edges drawn) noexcept nogil
    cdef Edges inner_edges_of(self, uint32_t index) noexcept nogil


cdef inline uint32_t next_combination(uint32_t index) noexcept nogil:
    """Gosper's hack: the next number with as many bits set. After 0, one past any index."""
    cdef uint32_t carried = index + (index & -index)
    return carried | (index ^ carried) >> 2 >> lsb(index) if index else 1 << MAX_INNER
