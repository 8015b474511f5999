"""One slice of the tablebase: every position of one border class, solved by backward induction.

A slice has a byte for each set of drawn inner edges. Its low five bits are the boxes that the
player to move must concede. Its high three are a tag, the count of open boxes modulo 8: two tags
tell whether the step between them captured, so the backup needs no geometry. The sixteen sets of
the four lowest edges make a row, which is solved as one SIMD vector.
"""

from libc.stdint cimport uint8_t, uint32_t

from kmcore.bits cimport prefetch
from kmcore.dots.book.border_classes cimport (
    LANE_BITS, MAX_BORDER, BorderClasses, CanonicalBorder, next_combination
)
from kmcore.dots.book.simd cimport (
    LANES, Lanes, Vector, bit_and, bit_or, blend, equal, minimum, shuffle, splat, subtract
)
from kmcore.dots.rules.bitboard cimport Boxes, Edges, Grid, boxes_beside
from kmcore.dots.rules.bitset cimport bit, pop_lsb, popcount
from kmcore.memory cimport Memory

cdef enum:
    CONCEDED = 0x1F
    TAG = 0xE0
    TAG_SHIFT = 5
    HALF = 1024  # a symmetry permutes a row's number by two lookups, of ten bits each
    PREFETCH_ROWS = 16


cdef struct Successor:
    # The solved slice that one more border edge leads to, seen through a symmetry.
    const Vector* rows
    Lanes order
    uint32_t[HALF] by_low_half
    uint32_t[HALF] by_high_half


cdef struct Row:
    Vector open_boxes
    Vector tag
    Vector conceded  # by the best step so far


cdef struct LaneEdge:
    Lanes child  # the lane that drawing the edge leads to
    Lanes drawn  # all ones in the lanes where it can't be drawn


cdef inline Vector conceded_through(const Row* row, Vector child) noexcept nogil:
    """Negamax backup: a capture concedes what its child does, and any other step the rest."""
    cdef Vector conceded = bit_and(child, splat(CONCEDED))
    cdef Vector passes_turn = equal(bit_and(child, splat(TAG)), row.tag)
    return blend(passes_turn, subtract(row.open_boxes, conceded), conceded)


cdef inline Vector finish_row(const Row* row, const LaneEdge* edges) noexcept nogil:
    """Back up the steps within the row. Each pass solves the lanes with one more free edge."""
    cdef Vector solved = bit_or(row.conceded, row.tag), conceded, cost
    cdef int edge
    for _ in range(LANE_BITS):
        conceded = row.conceded
        for edge in range(LANE_BITS):
            cost = conceded_through(row, shuffle(solved, edges[edge].child.vector))
            conceded = minimum(conceded, bit_or(cost, edges[edge].drawn.vector))
        solved = bit_or(conceded, row.tag)
    return solved


cdef inline const Vector* row_of(const Successor* successor, uint32_t number) noexcept nogil:
    cdef uint32_t low = number % HALF, high = number // HALF % HALF
    return successor.rows + (successor.by_low_half[low] | successor.by_high_half[high])


cdef inline Row start_row(Boxes open_anyway, const Boxes* open_by_lane) noexcept nogil:
    """Start from the worst case, which is also right for the terminal position."""
    cdef Lanes count, tag
    cdef int lane
    for lane in range(LANES):
        count.lane[lane] = popcount(open_anyway | open_by_lane[lane])
        tag.lane[lane] = count.lane[lane] << TAG_SHIFT
    cdef Row row
    row.open_boxes = row.conceded = count.vector
    row.tag = tag.vector
    return row


cdef class Slice:
    """One border class, solved. `solved` maps the classes with one more edge to their slices."""

    cdef BorderClasses classes
    cdef Edges border
    cdef Memory memory

    def __cinit__(self, BorderClasses classes not None, int border_class, solved):
        self.classes = classes
        self.border = classes.borders[border_class]
        self.memory = Memory(bit(classes.inner_count))
        cdef Successor[MAX_BORDER] successors
        cdef int count = self.find_successors(successors, solved)
        with nogil:
            self.solve(successors, count)

    cdef int find_successors(self, Successor* successors, solved) except -1:
        cdef Edges free = self.classes.grid.border & ~self.border
        cdef CanonicalBorder canonical
        cdef int count = 0, index
        seen = set()
        while free:
            canonical = self.classes.canonicalize(self.border | bit(pop_lsb(&free)))
            if (canonical.border_class, canonical.symmetry) in seen:
                continue
            seen.add((canonical.border_class, canonical.symmetry))
            child = <Slice?>solved[canonical.border_class]
            if child.classes is not self.classes:
                raise ValueError("the solved slices are another board's")
            successors[count].rows = <const Vector*>child.memory.start
            for index in range(LANES):
                successors[count].order.lane[index] = self.image(canonical, index)
            for index in range(HALF):
                successors[count].by_low_half[index] = self.row_image(canonical, index)
                successors[count].by_high_half[index] = self.row_image(canonical, index * HALF)
            count += 1
        return count

    cdef uint32_t image(self, CanonicalBorder canonical, uint32_t index) noexcept:
        cdef Edges drawn = self.classes.inner_edges_of(index % self.memory.size)
        return self.classes.inner_index(canonical.symmetry, drawn)

    cdef uint32_t row_image(self, CanonicalBorder canonical, uint32_t number) noexcept:
        return self.image(canonical, number * LANES) // LANES

    cdef void solve(self, const Successor* successors, int successor_count) noexcept nogil:
        cdef Grid grid = self.classes.grid
        cdef Vector* rows = <Vector*>self.memory.start
        cdef int last_row = self.memory.size // LANES - 1
        cdef Edges in_row = self.classes.inner_edges_of(LANES - 1)
        cdef Boxes[LANES] open_by_lane
        cdef LaneEdge[LANE_BITS] lane_edges
        cdef int number, lane, index
        for lane in range(LANES):
            open_by_lane[lane] = boxes_beside(&grid, in_row ^ self.classes.inner_edges_of(lane))
            for index in range(LANE_BITS):
                lane_edges[index].child.lane[lane] = lane | 1 << index
                lane_edges[index].drawn.lane[lane] = 0xFF if lane >> index & 1 else 0

        cdef Edges later
        cdef Edges free
        cdef Vector child
        cdef Row row
        for number in range(last_row, -1, -1):
            later = last_row ^ number
            free = grid.border ^ self.border | self.classes.inner_edges_of(later * LANES)
            row = start_row(boxes_beside(&grid, free), open_by_lane)
            # 1. A border edge leads to another slice.
            for index in range(successor_count):
                prefetch(row_of(&successors[index], number - PREFETCH_ROWS))
                child = row_of(&successors[index], number)[0]
                child = shuffle(child, successors[index].order.vector)
                row.conceded = minimum(row.conceded, conceded_through(&row, child))
            # 2. Most inner edges lead to a later row of this one.
            while later:
                child = rows[number | bit(pop_lsb(&later))]
                row.conceded = minimum(row.conceded, conceded_through(&row, child))
            # 3. The lowest four stay within the row.
            rows[number] = finish_row(&row, lane_edges)

    def values(self, int drawn):
        """The value of each position with so many edges drawn, by rising index."""
        cdef const uint8_t* entries = <const uint8_t*>self.memory.start
        cdef int inner_drawn = drawn - popcount(self.border)
        if not 0 <= inner_drawn <= self.classes.inner_count:
            return b""
        cdef uint32_t index = bit(inner_drawn) - 1
        cdef bytearray values = bytearray()
        cdef Edges free
        while index < self.memory.size:
            free = self.classes.grid.edges ^ self.border ^ self.classes.inner_edges_of(index)
            values.append(
                popcount(boxes_beside(&self.classes.grid, free)) - (entries[index] & CONCEDED)
            )
            index = next_combination(index)
        return bytes(values)
