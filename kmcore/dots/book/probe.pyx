# cython: boundscheck=False, wraparound=False
"""Probes the opening book, through a minimal perfect hash: no keys are stored.

The book has a section for each number of edges drawn and each border class, in that order. A
section lists every set of inner edges that makes up the number, by rising index. An entry is the
position's value, which is the boxes that its mover takes, in one nibble.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit, pop_lsb64, popcount
from kmcore.dots.book.border_classes cimport CanonicalBorder
from kmcore.dots.rules.bitboard cimport Boxes, boxes_beside
from kmcore.dots.rules.board cimport Board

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
        self.binomial = [[comb(n, k) for k in range(MAX_INNER + 1)] for n in range(MAX_INNER)]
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

    def has_children(self, Board board not None):
        """Whether the book has the value of every step on that board."""
        cdef Edges free = board.position.free
        return (board.grid.rows, board.grid.cols) == self.size and self.has(free & (free - 1))

    cdef bint has(self, Edges free) noexcept nogil:
        return popcount(self.classes.grid.edges ^ free) <= self.depth

    cdef int probe(self, Edges free) noexcept nogil:
        """The value of a position that the book has."""
        cdef Edges drawn = self.classes.grid.edges ^ free
        cdef CanonicalBorder canonical = self.classes.canonicalize(drawn)
        cdef uint64_t inner = self.classes.inner_index(canonical.symmetry, drawn)
        cdef int section = popcount(drawn) * self.class_count + canonical.border_class
        cdef int64_t index = self.section_starts[section]
        cdef int nth
        # A set's rank among those of its size, in the combinatorial number system.
        for nth in range(1, popcount(inner) + 1):
            index += self.binomial[pop_lsb64(&inner)][nth]
        return self.entries[index // 2] >> 4 * (index % 2) & 0xF

    cdef ParentValues probe_parents(self, Edges free) noexcept nogil:
        cdef Boxes still_open = boxes_beside(&self.classes.grid, free)
        cdef Edges drawn = self.classes.grid.edges ^ free, last
        cdef ParentValues parents = ParentValues(0, 0)
        cdef int value
        if popcount(drawn) != self.depth + 1:
            return parents
        while drawn:
            last = bit(pop_lsb64(&drawn))
            if boxes_beside(&self.classes.grid, free | last) == still_open:
                # The step passed the turn, and its player gets at most the parent's value.
                value = self.probe(free | last)
                parents.lower_bound = max(parents.lower_bound, popcount(still_open) - value)
                parents.value_sum += value
        return parents


def pack_entries(const uint8_t[::1] values not None):
    """Two values to a byte, the first in the low nibble."""
    cdef bytearray entries = bytearray((len(values) + 1) // 2)
    cdef Py_ssize_t index
    for index in range(len(values)):
        if values[index] > 0xF:
            raise ValueError(f"{values[index]} boxes don't fit an entry")
        entries[index // 2] |= values[index] << 4 * (index % 2)
    return bytes(entries)
