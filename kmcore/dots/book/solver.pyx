"""The retrograde solver's inner work: the value of every position of one border class.

A table has a byte for each set of drawn inner edges. Its low five bits are the boxes that the
player to move must concede. Its high three are the count of open boxes, modulo 8: two bytes then
tell by themselves whether the step between them closed a box, and the recurrence needs no
geometry. The sixteen sets of the four lowest edges make a row, which is solved as one vector.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from kmcore.bits cimport bit, pop_lowest, popcount, prefetch
from kmcore.dots.book.classes cimport LANE_BITS, MAX_BORDER, BorderClasses, Placement, next_index
from kmcore.dots.book.lanes cimport (
    LANES, Bytes, Lanes, bit_and, bit_or, choose, each, equal, least, minus, shuffle
)
from kmcore.dots.grid cimport Boxes, Edges, Grid, boxes_beside
from kmcore.memory cimport Memory

cdef enum:
    CONCEDED = 0x1F
    TAG = 0xE0
    TAG_SHIFT = 5
    HALF = 1024  # a row's number is transformed in two halves of ten bits, each by table
    ROWS_AHEAD = 16


cdef struct Neighbour:
    # The solved table that one more border edge leads to, seen through a symmetry.
    const Lanes* rows
    Bytes order
    uint32_t[HALF] by_low_half
    uint32_t[HALF] by_high_half


cdef struct Row:
    Lanes open_boxes
    Lanes tag
    Lanes conceded  # by the best step so far


cdef struct LaneEdge:
    Bytes child  # the lane that drawing the edge leads to
    Bytes drawn  # all ones in the lanes where it can't be drawn


cdef inline Lanes cost_of(const Row* row, Lanes child) noexcept nogil:
    """What a step concedes: the same as its child if it closes a box, else all the rest."""
    cdef Lanes conceded = bit_and(child, each(CONCEDED))
    cdef Lanes passes_turn = equal(bit_and(child, each(TAG)), row.tag)
    return choose(passes_turn, minus(row.open_boxes, conceded), conceded)


cdef inline Lanes finish_row(const Row* row, const LaneEdge* edges) noexcept nogil:
    """Try the steps within the row. Each round settles the lanes with one more free edge."""
    cdef Lanes solved = bit_or(row.conceded, row.tag), conceded, cost
    cdef int edge
    for _ in range(LANE_BITS):
        conceded = row.conceded
        for edge in range(LANE_BITS):
            cost = cost_of(row, shuffle(solved, edges[edge].child.together))
            conceded = least(conceded, bit_or(cost, edges[edge].drawn.together))
        solved = bit_or(conceded, row.tag)
    return solved


cdef inline const Lanes* row_of(const Neighbour* neighbour, uint32_t number) noexcept nogil:
    cdef uint32_t low = number % HALF, high = number // HALF % HALF
    return neighbour.rows + (neighbour.by_low_half[low] | neighbour.by_high_half[high])


cdef inline Row start_row(Boxes open_anyway, const Boxes* open_by_lane) noexcept nogil:
    """Begin by conceding everything, which is right for the finished game."""
    cdef Bytes count, tag
    cdef int lane
    for lane in range(LANES):
        count.lane[lane] = popcount(open_anyway | open_by_lane[lane])
        tag.lane[lane] = count.lane[lane] << TAG_SHIFT
    cdef Row row
    row.open_boxes = row.conceded = count.together
    row.tag = tag.together
    return row


cdef class Table:
    """One border class, solved. `solved` maps the classes with one more edge to their tables."""

    cdef BorderClasses classes
    cdef Edges border
    cdef Memory memory

    def __cinit__(self, BorderClasses classes not None, int border_class, solved):
        self.classes = classes
        self.border = classes.borders[border_class]
        self.memory = Memory(bit(classes.inner_count))
        cdef Neighbour[MAX_BORDER] neighbours
        cdef int count = self.find_neighbours(neighbours, solved)
        with nogil:
            self.solve(neighbours, count)

    cdef int find_neighbours(self, Neighbour* neighbours, solved) except -1:
        cdef Edges free = self.classes.grid.border & ~self.border
        cdef Placement placement
        cdef int count = 0, index
        seen = set()
        while free:
            placement = self.classes.place(self.border | bit(pop_lowest(&free)))
            if (placement.border_class, placement.symmetry) in seen:
                continue
            seen.add((placement.border_class, placement.symmetry))
            table = <Table?>solved[placement.border_class]
            if table.classes is not self.classes:
                raise ValueError("the solved tables are another board's")
            neighbours[count].rows = <const Lanes*>table.memory.start
            for index in range(LANES):
                neighbours[count].order.lane[index] = self.image(placement, index)
            for index in range(HALF):
                neighbours[count].by_low_half[index] = self.row_image(placement, index)
                neighbours[count].by_high_half[index] = self.row_image(placement, index * HALF)
            count += 1
        return count

    cdef uint32_t image(self, Placement placement, uint32_t index) noexcept:
        cdef Edges drawn = self.classes.inner_set(index % self.memory.size)
        return self.classes.inner_index(placement.symmetry, drawn)

    cdef uint32_t row_image(self, Placement placement, uint32_t number) noexcept:
        return self.image(placement, number * LANES) // LANES

    cdef void solve(self, const Neighbour* neighbours, int neighbour_count) noexcept nogil:
        cdef Grid grid = self.classes.grid
        cdef Lanes* rows = <Lanes*>self.memory.start
        cdef int last_row = self.memory.size // LANES - 1
        cdef Edges in_row = self.classes.inner_set(LANES - 1)
        cdef Boxes[LANES] open_by_lane
        cdef LaneEdge[LANE_BITS] lane_edges
        cdef int number, lane, index
        for lane in range(LANES):
            open_by_lane[lane] = boxes_beside(&grid, in_row ^ self.classes.inner_set(lane))
            for index in range(LANE_BITS):
                lane_edges[index].child.lane[lane] = lane | 1 << index
                lane_edges[index].drawn.lane[lane] = 0xFF if lane >> index & 1 else 0

        cdef uint64_t later
        cdef Edges free
        cdef Lanes child
        cdef Row row
        for number in range(last_row, -1, -1):
            later = last_row ^ number
            free = grid.border ^ self.border | self.classes.inner_set(later * LANES)
            row = start_row(boxes_beside(&grid, free), open_by_lane)
            # 1. A border edge leads to another class's table.
            for index in range(neighbour_count):
                prefetch(row_of(&neighbours[index], number - ROWS_AHEAD))
                child = row_of(&neighbours[index], number)[0]
                child = shuffle(child, neighbours[index].order.together)
                row.conceded = least(row.conceded, cost_of(&row, child))
            # 2. Most inner edges lead to a later row of this one.
            while later:
                child = rows[number | bit(pop_lowest(&later))]
                row.conceded = least(row.conceded, cost_of(&row, child))
            # 3. The lowest four stay within the row.
            rows[number] = finish_row(&row, lane_edges)

    def takes(self, int drawn):
        """What the mover takes in each position with so many edges drawn, by rising index."""
        cdef const uint8_t* table = <const uint8_t*>self.memory.start
        cdef int inner_drawn = drawn - popcount(self.border)
        if not 0 <= inner_drawn <= self.classes.inner_count:
            return b""
        cdef uint32_t index = bit(inner_drawn) - 1
        cdef bytearray values = bytearray()
        cdef Edges free
        while index < self.memory.size:
            free = self.classes.grid.edges ^ self.border ^ self.classes.inner_set(index)
            values.append(
                popcount(boxes_beside(&self.classes.grid, free)) - (table[index] & CONCEDED)
            )
            index = next_index(index)
        return bytes(values)
