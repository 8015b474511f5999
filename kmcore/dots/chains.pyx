"""Splits a position into its chains and loops."""

from kmcore.bits cimport bit, lowest
from kmcore.dots.board cimport Board
from kmcore.dots.grid cimport boxes_closed_by, safe_edges, take_census

from kmcore.dots.board import members


def find_chains(Board board not None):
    """Each run of boxes with two free sides or one, as (boxes, is a loop, is open)."""
    cdef Census census = take_census(&board.grid, board.now.free)
    cdef Boxes in_runs = census.ready | census.links
    cdef Edges unvisited = sides_of(&board.grid, in_runs) & board.now.free
    cdef Run run
    chains = []
    while unvisited:
        run = follow(&board.grid, board.now.free, in_runs, bit(lowest(unvisited)))
        unvisited &= ~run.edges
        # With both ends ready, four boxes or more play as an opened loop, whatever they once were.
        loop = popcount(run.boxes) >= 4 and (
            popcount(run.edges) + (run.boxes & census.ready != 0) == popcount(run.boxes)
        )
        chains.append((run.boxes, loop, run.boxes & census.ready != 0))
    return chains


def count_safe_edges(Board board not None):
    cdef Census census = take_census(&board.grid, board.now.free)
    return popcount(safe_edges(&board.grid, board.now.free, census))


def capturing_steps(Board board not None):
    cdef Boxes ready = take_census(&board.grid, board.now.free).ready
    return members(sides_of(&board.grid, ready) & board.now.free)


def boxes_taken(Board board not None, int step):
    """How many boxes the edge `step` closes."""
    return popcount(boxes_closed_by(&board.grid, board.now.free, free_edge(board, step)))


def boxes_offered(Board board not None, int step):
    """How many boxes could be taken in a row once the edge `step` is drawn."""
    cdef Edges free = board.now.free ^ free_edge(board, step)
    cdef Boxes were_open = boxes_beside(&board.grid, free)
    cdef Boxes ready = take_census(&board.grid, free).ready
    while ready:
        free &= ~sides_of(&board.grid, ready)
        ready = take_census(&board.grid, free).ready
    return popcount(were_open & ~boxes_beside(&board.grid, free))


def is_double_deal(Board board not None, int step):
    """Whether the edge `step` hands over the end of an open run instead of taking it."""
    cdef Census census = take_census(&board.grid, board.now.free)
    cdef Edges edge = free_edge(board, step)
    cdef Run run = follow(&board.grid, board.now.free, census.ready | census.links, edge)
    return can_decline(run, census) and not boxes_beside(&board.grid, edge) & census.ready


cdef Edges free_edge(Board board, int step) except 0:
    if not (0 <= step < 64 and board.now.free & bit(step)):
        raise ValueError(f"edge {step} is not free")
    return bit(step)
