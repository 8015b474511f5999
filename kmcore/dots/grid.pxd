"""The geometry of a board, and the bit tricks that it allows.

Edges are numbered in reading order: a row of horizontals, the verticals below it, and so on.
Every box then has its top, left, right and bottom at the same four offsets, so a few shifts
look at all boxes at once. A set of boxes is written as the set of their top edges.

    +--0--+--1--+
    2     3     4
    +--5--+--6--+
"""

from libc.stdint cimport uint64_t

ctypedef uint64_t Edges
ctypedef uint64_t Boxes

cdef enum:
    MAX_SIDE = 5
    MAX_EDGES = 60
    MAX_BOXES = 25


cdef struct Grid:
    int rows
    int cols
    Edges edges
    Boxes boxes
    Edges border
    Boxes corners  # the boxes with two border edges or more, which are interchangeable


cdef struct Census:
    # The unfinished boxes, by how many of their sides are free.
    Boxes ready  # one: it can be taken
    Boxes links  # two: part of a chain or loop
    Boxes joints  # three or four


cdef Grid make_grid(int rows, int cols) except *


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


cdef inline Census take_census(const Grid* grid, Edges free) noexcept nogil:
    cdef uint64_t one_of_pair = free ^ free >> grid.cols
    cdef uint64_t both_of_pair = free & free >> grid.cols
    cdef int other_pair = grid.cols + 1
    cdef Boxes odd = (one_of_pair ^ one_of_pair >> other_pair) & grid.boxes
    cdef Boxes all_four = both_of_pair & both_of_pair >> other_pair & grid.boxes
    cdef Boxes two_or_three = grid.boxes & (
        both_of_pair ^ both_of_pair >> other_pair ^ one_of_pair & one_of_pair >> other_pair
    )
    return Census(odd & ~two_or_three, two_or_three & ~odd, two_or_three & odd | all_four)


cdef inline Edges safe_edges(const Grid* grid, Edges free, Census census) noexcept nogil:
    """The edges that neither take a box nor make one ready."""
    return free & ~sides_of(grid, census.links | census.ready)
