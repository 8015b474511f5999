from libc.stdint cimport int64_t, uint8_t

from kmcore.dots.book.classes cimport MAX_INNER, BorderClasses
from kmcore.dots.grid cimport Edges


cdef struct Parents:
    # What the book says of a position one edge past its end, through those that lead to it.
    int floor  # the boxes that its mover is sure to take
    int total  # the parents' values added up: the higher, the worse for that mover, as a rule


cdef class Book:
    cdef BorderClasses classes
    cdef readonly int depth
    cdef int class_count
    cdef int64_t[MAX_INNER][MAX_INNER + 1] choose
    cdef const int64_t[::1] section_starts
    cdef const uint8_t[::1] entries

    cdef bint covers(self, Edges free) noexcept nogil
    cdef int takes(self, Edges free) noexcept nogil
    cdef Parents parents(self, Edges free) noexcept nogil
