# cython: boundscheck=False, wraparound=False
"""Probes the opening book, through a minimal perfect hash: no keys are stored.

The book has a section for each number of edges drawn and each border class, in that order. A
section lists every set of inner edges that makes up the number, by rising index. Up to the book's
depth an entry is the position's value, which is the boxes that its mover takes.

The next plies use predictive coding. A position's parents give a lower bound on its value, and its
entry is the residual above that. The highest residual means "this or more", and a position that
is not quiet has none.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport pop_lsb64, popcount as popcount64
from kmcore.dots.book.border_classes cimport CanonicalBorder
from kmcore.dots.rules.bitboard cimport Boxes, boxes_beside, valences_of
from kmcore.dots.rules.bitset cimport bit, pop_lsb, popcount
from kmcore.dots.rules.board cimport Board

from array import array
from itertools import accumulate
from math import comb

RESIDUAL_BITS = (2, 1)  # by ply. One bit is enough to tell which steps of the parent are optimal


def section_sizes(BorderClasses classes not None, int drawn):
    """The number of positions with so many edges drawn, by border class."""
    inner_counts = [drawn - border.bit_count() for border in classes.borders]
    return [comb(classes.inner_count, count) if count >= 0 else 0 for count in inner_counts]


cdef inline int read_field(const uint8_t* fields, int64_t index, int bits) noexcept nogil:
    """Fields fill each byte from its lowest bit."""
    cdef uint64_t offset = index * bits
    return fields[offset // 8] >> offset % 8 & (1 << bits) - 1


cdef check_length(bytes fields, int64_t count, int bits):
    if len(fields) != (count * bits + 7) // 8:
        raise ValueError(f"{len(fields)} bytes can't hold {count} entries")


cdef class Book:
    """The value of every position with at most `depth` edges drawn, and bounds for later ones."""

    def __cinit__(self, int rows, int cols, int depth, bytes entries not None, residuals=()):
        self.classes = BorderClasses(rows, cols)
        if not 0 <= depth <= popcount(self.classes.grid.edges):
            raise ValueError(f"a book can't be {depth} edges deep")
        self.depth = depth
        self.class_count = len(self.classes.borders)
        self.binomial = [[comb(n, k) for k in range(MAX_INNER + 1)] for n in range(MAX_INNER)]
        sizes = []
        for drawn in range(depth + MAX_RESIDUAL_PLIES + 1):
            sizes += section_sizes(self.classes, drawn)
        starts = array("q", accumulate(sizes, initial=0))
        ply_starts = starts[(depth + 1) * self.class_count::self.class_count]
        check_length(entries, ply_starts[0], VALUE_BITS)
        self.section_starts, self.entries, self.residuals = starts, entries, list(residuals)
        cdef bytes fields
        for ply, fields in enumerate(self.residuals):
            check_length(fields, ply_starts[ply + 1] - ply_starts[ply], RESIDUAL_BITS[ply])
            self.plies[ply] = ResidualPly(fields, ply_starts[ply], RESIDUAL_BITS[ply])

    @property
    def size(self):
        return self.classes.grid.rows, self.classes.grid.cols

    def has_children(self, Board board not None):
        """Whether the book has the value of every step on that board."""
        cdef Edges free = board.position.free
        is_its_size = (board.grid.rows, board.grid.cols) == self.size
        return is_its_size and self.plies_beyond(free & (free - 1)) <= 0

    cdef int plies_beyond(self, Edges free) noexcept nogil:
        return popcount(self.classes.grid.edges ^ free) - self.depth

    cdef int64_t index_of(self, Edges free) noexcept nogil:
        cdef Edges drawn = self.classes.grid.edges ^ free
        cdef CanonicalBorder canonical = self.classes.canonicalize(drawn)
        cdef uint64_t inner = self.classes.inner_index(canonical.symmetry, drawn)
        cdef int section = popcount(drawn) * self.class_count + canonical.border_class
        cdef int64_t index = self.section_starts[section]
        cdef int nth
        # A set's rank among those of its size, in the combinatorial number system.
        for nth in range(1, popcount64(inner) + 1):
            index += self.binomial[pop_lsb64(&inner)][nth]
        return index

    cdef ValueRange probe(self, Edges free) noexcept nogil:
        """What the book knows of any position's value. Each ply beyond costs ten times more."""
        cdef int value, beyond = self.plies_beyond(free)
        if beyond <= 0:
            value = read_field(&self.entries[0], self.index_of(free), VALUE_BITS)
            return ValueRange(value, value)
        cdef int boxes = popcount(boxes_beside(&self.classes.grid, free))
        if beyond > 1 and (beyond > MAX_RESIDUAL_PLIES + 1 or not self.plies[beyond - 2].bits):
            return ValueRange(0, boxes)
        cdef ResidualPly ply = self.plies[beyond - 1]
        value = self.bound_by_parents(free)
        if not ply.bits or valences_of(&self.classes.grid, free).capturable:
            return ValueRange(value, boxes)
        cdef int residual = read_field(ply.fields, self.index_of(free) - ply.first, ply.bits)
        value += residual
        return ValueRange(value, boxes if residual + 1 == 1 << ply.bits else value)

    cdef int bound_by_parents(self, Edges free) noexcept nogil:
        """A step that passed the turn can't have gained its player more than the parent's value."""
        cdef Boxes still_open = boxes_beside(&self.classes.grid, free)
        cdef Edges drawn = self.classes.grid.edges ^ free, parent
        cdef int least = 0
        while drawn:
            parent = free | bit(pop_lsb(&drawn))
            if boxes_beside(&self.classes.grid, parent) == still_open:
                least = max(least, popcount(still_open) - self.probe(parent).most)
        return least
