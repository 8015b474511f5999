# cython: boundscheck=False, wraparound=False
"""Finds a position's entry in the book.

The book has a section for each number of edges drawn and each border class, in that order. A
section lists every set of inner edges that makes up the number, by rising index. So no keys are
stored: an entry is only the boxes that the mover takes, in four bits, the low ones first.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit, pop_lowest, popcount
from kmcore.dots.board cimport Board
from kmcore.dots.book.classes cimport Placement
from kmcore.dots.grid cimport Boxes, boxes_beside

from array import array
from itertools import accumulate
from math import comb


cdef class Book:
    """The value of every position with at most `depth` edges drawn."""

    def __cinit__(self, int rows, int cols, int depth, bytes entries not None):
        self.classes = BorderClasses(rows, cols)
        if not 0 <= depth <= popcount(self.classes.grid.edges):
            raise ValueError(f"a book can't be {depth} edges deep")
        self.depth = depth
        self.class_count = len(self.classes.borders)
        self.choose = [[comb(n, k) for k in range(MAX_INNER + 1)] for n in range(MAX_INNER)]
        on_border = [border.bit_count() for border in self.classes.borders]
        sizes = [
            comb(self.classes.inner_count, drawn - outer) if drawn >= outer else 0
            for drawn in range(depth + 1)
            for outer in on_border
        ]
        if len(entries) != (sum(sizes) + 1) // 2:
            raise ValueError(f"{len(entries)} bytes can't hold {sum(sizes)} entries")
        self.section_starts = array("q", accumulate(sizes, initial=0))
        self.entries = entries

    @property
    def size(self):
        return self.classes.grid.rows, self.classes.grid.cols

    def lists_steps(self, Board board not None):
        """Whether the book has the value of every step on that board."""
        cdef Edges free = board.now.free
        return (board.grid.rows, board.grid.cols) == self.size and self.covers(free & (free - 1))

    cdef bint covers(self, Edges free) noexcept nogil:
        return popcount(self.classes.grid.edges ^ free) <= self.depth

    cdef int takes(self, Edges free) noexcept nogil:
        cdef Edges drawn = self.classes.grid.edges ^ free
        cdef Placement placement = self.classes.place(drawn)
        cdef uint64_t inner = self.classes.inner_index(placement.symmetry, drawn)
        cdef int section = popcount(drawn) * self.class_count + placement.border_class
        cdef int64_t number = self.section_starts[section]
        cdef int counted
        # A set's rank among those of its size, in the combinatorial number system.
        for counted in range(1, popcount(inner) + 1):
            number += self.choose[pop_lowest(&inner)][counted]
        return self.entries[number // 2] >> 4 * (number % 2) & 0xF

    cdef Parents parents(self, Edges free) noexcept nogil:
        cdef Boxes still_open = boxes_beside(&self.classes.grid, free)
        cdef Edges drawn = self.classes.grid.edges ^ free, last
        cdef Parents parents = Parents(0, 0)
        cdef int takes
        if popcount(drawn) != self.depth + 1:
            return parents
        while drawn:
            last = bit(pop_lowest(&drawn))
            if boxes_beside(&self.classes.grid, free | last) == still_open:
                # Whoever drew the last edge and passed the turn can't have beaten their value.
                takes = self.takes(free | last)
                parents.floor = max(parents.floor, popcount(still_open) - takes)
                parents.total += takes
        return parents


def pack_entries(const uint8_t[::1] values not None):
    """Two values to a byte."""
    cdef bytearray entries = bytearray((len(values) + 1) // 2)
    cdef Py_ssize_t number
    for number in range(len(values)):
        if values[number] > 0xF:
            raise ValueError(f"{values[number]} boxes don't fit an entry")
        entries[number // 2] |= values[number] << 4 * (number % 2)
    return bytes(entries)
