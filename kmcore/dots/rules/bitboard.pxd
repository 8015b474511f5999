"""Bitboards of edges and of boxes, and the setwise operations between them.

Edges are numbered in reading order: a row of horizontals, the verticals below it, and so on.
Every box then has its top, left, right and bottom at the same four offsets, so a few shifts
handle all boxes at once. A box has the bit of its top edge.

    +--0--+--1--+
    2     3     4
    +--5--+--6--+
"""

from kmcore.dots.rules.bitset cimport MAX_EDGES, Bitset, bit

ctypedef Bitset Edges
ctypedef Bitset Boxes

cdef enum:
    MAX_SIDE = 7
    MAX_BOXES = MAX_SIDE * MAX_SIDE


cdef struct Grid:  # the masks of one size of board
    int rows
    int cols
    Edges edges
    Boxes boxes
    Edges border
    Boxes corners  # the boxes with two border edges or more; those edges are equivalent


cdef struct Valences:
    # The open boxes by valence, which is a box's number of free sides.
    Boxes capturable  # 1
    Boxes links  # 2: part of a chain or loop
    Boxes joints  # 3 or 4


cdef inline Edges sides_of(const Grid* grid, Boxes boxes) noexcept nogil:
    cdef Edges top_and_left = boxes | boxes << grid.cols
    return top_and_left | top_and_left << (grid.cols + 1)


cdef inline Boxes boxes_beside(const Grid* grid, Edges edges) noexcept nogil:
    cdef Boxes as_top_or_left = edges | edges >> grid.cols
    return (as_top_or_left | as_top_or_left >> (grid.cols + 1)) & grid.boxes


cdef inline Edges edges_between(const Grid* grid, Boxes boxes) noexcept nogil:
    """The edges that have one of `boxes` on both sides."""
    cdef Edges top_and_left = boxes | boxes << grid.cols
    return top_and_left & top_and_left << (grid.cols + 1)


cdef inline Boxes boxes_closed_by(const Grid* grid, Edges free, Edges drawn) noexcept nogil:
    return boxes_beside(grid, drawn) & ~boxes_beside(grid, free & ~drawn)


cdef inline Valences valences_of(const Grid* grid, Edges free) noexcept nogil:
    """A bit-sliced adder, which sums the four sides of every box in parallel."""
    cdef Bitset pair_sum = free ^ free >> grid.cols
    cdef Bitset pair_carry = free & free >> grid.cols
    cdef int other_pair = grid.cols + 1
    cdef Boxes ones = (pair_sum ^ pair_sum >> other_pair) & grid.boxes
    cdef Boxes fours = pair_carry & pair_carry >> other_pair & grid.boxes
    cdef Boxes twos = grid.boxes & (
        pair_carry ^ pair_carry >> other_pair ^ pair_sum & pair_sum >> other_pair
    )
    return Valences(ones & ~twos, twos & ~ones, twos & ones | fours)


cdef inline Edges safe_edges(const Grid* grid, Edges free, Valences valences) noexcept nogil:
    """The edges that neither capture a box nor draw a box's third side."""
    return free & ~sides_of(grid, valences.links | valences.capturable)


cdef inline Grid make_grid(int rows, int cols) except *:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise ValueError(f"a board has 1 to {MAX_SIDE} boxes a side, not {rows} by {cols}")
    if 2 * rows * cols + rows + cols > MAX_EDGES:
        raise ValueError(f"{rows} by {cols} boxes have more than {MAX_EDGES} edges")
    cdef Grid grid = Grid(rows, cols, 0, 0, 0, 0)
    cdef int row
    for row in range(rows):
        grid.boxes |= (bit(cols) - 1) << row * (2 * cols + 1)
    grid.edges = sides_of(&grid, grid.boxes)
    grid.border = grid.edges & ~edges_between(&grid, grid.boxes)
    cdef Valences by_border_edges = valences_of(&grid, grid.border)
    grid.corners = by_border_edges.links | by_border_edges.joints
    return grid
