from libc.stdint cimport int64_t, uint8_t

from kmcore.dots.book.border_classes cimport MAX_INNER, BorderClasses
from kmcore.dots.rules.bitboard cimport Edges


cdef struct ParentValues:
    # What is known of a position one ply out of book, from its parents in the book.
    int lower_bound  # on its value
    int value_sum  # for move ordering: the higher, the worse for its mover, as a rule


cdef class Book:
    cdef BorderClasses classes
    cdef readonly int depth
    cdef int class_count
    cdef int64_t[MAX_INNER][MAX_INNER + 1] binomial
    cdef const int64_t[::1] section_starts
    cdef const uint8_t[::1] entries

    cdef bint has(self, Edges free) noexcept nogil
    cdef int probe(self, Edges free) noexcept nogil
    cdef ParentValues probe_parents(self, Edges free) noexcept nogil
