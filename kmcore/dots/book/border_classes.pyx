"""Symmetry reduction: indexes a position by its border's equivalence class and its inner edges.

Two borders are equivalent if a symmetry, or swapping a corner's two border edges, turns one into
the other. That leaves 2,757 of the default board's 65,536.
"""

from kmcore.dots.rules.bitboard cimport Boxes, make_grid, sides_of
from kmcore.dots.rules.bitset cimport bit, pop_lsb, popcount
from kmcore.dots.rules.symmetry cimport find_symmetries, transform


cdef Edges normalize_corners(const Grid* grid, Edges border) noexcept:
    """A corner's two border edges are equivalent. Where one is drawn, make it the lower."""
    cdef Boxes corners = grid.corners
    cdef Edges pair
    while corners:
        pair = sides_of(grid, bit(pop_lsb(&corners))) & grid.border
        if popcount(border & pair) == 1:
            border = border & ~pair | bit(lsb(pair))
    return border


cdef class BorderClasses:
    """`borders` holds each class's representative: its least set of drawn border edges."""

    def __cinit__(self, int rows, int cols):
        self.grid = make_grid(rows, cols)
        if min(rows, cols) < 2 or popcount(self.grid.border) > MAX_BORDER:
            raise ValueError(f"a board of {rows} by {cols} boxes can't have a book")
        self.symmetries = find_symmetries(&self.grid)
        self.number_inner_edges()
        self.classify_borders()

    cdef void number_inner_edges(self) except *:
        # The lane bits must be whole orbits, so that a symmetry acts on a vector as one shuffle.
        cdef int edge, which
        orbits = {
            tuple(sorted({self.symmetries.image[s][edge] for s in range(self.symmetries.count)}))
            for edge in range(MAX_EDGES)
            if self.grid.edges & ~self.grid.border & bit(edge)
        }
        ordered = sorted([(len(orbit) != LANE_BITS, -orbit[0], orbit) for orbit in orbits])
        edges = [edge for _, _, orbit in ordered for edge in orbit]
        self.inner_count = len(edges)
        for index, edge in enumerate(edges):
            self.inner_edges[index] = edge
            for which in range(self.symmetries.count):
                self.inner_bit[which][edge] = 1 << edges.index(self.symmetries.image[which][edge])

    cdef void classify_borders(self) except *:
        cdef Edges unnumbered = self.grid.border
        cdef int index
        for index in range(popcount(self.grid.border)):
            self.border_bit[pop_lsb(&unnumbered)] = 1 << index
        self.borders = []
        class_by_border = {}
        cdef Edges border = 0, image, least
        cdef int which
        # Carry-Rippler subset enumeration. It rises, so each class's representative comes first.
        for index in range(1 << popcount(self.grid.border)):
            least = normalize_corners(&self.grid, border)
            for which in range(1, self.symmetries.count):
                image = normalize_corners(&self.grid, transform(&self.symmetries, which, border))
                if image < least:
                    least = image
                    self.canonical_borders[index].symmetry = which
            if least == border:
                class_by_border[border] = len(self.borders)
                self.borders.append(border)
            self.canonical_borders[index].border_class = class_by_border[least]
            border = (border - self.grid.border) & self.grid.border

    cdef CanonicalBorder canonicalize(self, Edges drawn) noexcept nogil:
        cdef uint32_t index = 0
        while drawn:
            index |= self.border_bit[pop_lsb(&drawn)]
        return self.canonical_borders[index]

    cdef uint32_t inner_index(self, int symmetry, Edges drawn) noexcept nogil:
        cdef uint32_t index = 0
        while drawn:
            index |= self.inner_bit[symmetry][pop_lsb(&drawn)]
        return index

    cdef Edges inner_edges_of(self, uint32_t index) noexcept nogil:
        cdef Edges bits = index
        cdef Edges edges = 0
        while bits:
            edges |= bit(self.inner_edges[pop_lsb(&bits)])
        return edges
