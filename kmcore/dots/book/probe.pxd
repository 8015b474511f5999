from libc.stdint cimport int64_t, uint8_t

from kmcore.dots.book.border_classes cimport MAX_INNER, BorderClasses
from kmcore.dots.rules.bitboard cimport Edges

cdef enum:
    VALUE_BITS = 4
    MAX_RESIDUAL_PLIES = 2


cdef struct ValueRange:
    int least
    int most


cdef struct ResidualPly:
    const uint8_t* fields
    int64_t first  # the index of its first position
    int bits  # of a field; 0 if the book lacks this ply


cdef class Book:
    cdef BorderClasses classes
    cdef readonly int depth
    cdef int class_count
    cdef int64_t[MAX_INNER][MAX_INNER + 1] binomial
    cdef const int64_t[::1] section_starts
    cdef const uint8_t[::1] entries
    cdef list residuals
    cdef ResidualPly[MAX_RESIDUAL_PLIES + 1] plies

    cdef int plies_beyond(self, Edges free) noexcept nogil
    cdef int64_t index_of(self, Edges free) noexcept nogil
    cdef ValueRange probe(self, Edges free) noexcept nogil
    cdef int bound_by_parents(self, Edges free) noexcept nogil
