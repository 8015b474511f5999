"""Classifies steps, without search: safe edges, captures, sacrifices and double-deals."""

from kmcore.dots.rules.bitboard cimport (
    Boxes, Edges, Valences, boxes_beside, boxes_closed_by, sides_of, valences_of
)
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.rules.chains cimport Chain, can_double_deal, trace_chain

from kmcore.dots.rules.board import bit_indices


def capturing_steps(Board board not None):
    cdef Boxes capturable = valences_of(&board.grid, board.position.free).capturable
    return bit_indices(sides_of(&board.grid, capturable) & board.position.free)


def boxes_captured(Board board not None, int step):
    """How many boxes the edge `step` closes."""
    return popcount(boxes_closed_by(&board.grid, board.position.free, free_edge(board, step)))


def boxes_sacrificed(Board board not None, int step):
    """How many boxes can be captured in a row once the edge `step` is drawn."""
    cdef Edges free = board.position.free ^ free_edge(board, step)
    cdef Boxes were_open = boxes_beside(&board.grid, free)
    cdef Boxes capturable = valences_of(&board.grid, free).capturable
    while capturable:
        free &= ~sides_of(&board.grid, capturable)
        capturable = valences_of(&board.grid, free).capturable
    return popcount(were_open & ~boxes_beside(&board.grid, free))


def is_double_deal(Board board not None, int step):
    """Whether the edge `step` declines the last two boxes of a chain, or four of a loop."""
    cdef Valences valences = valences_of(&board.grid, board.position.free)
    cdef Boxes in_chains = valences.capturable | valences.links
    cdef Edges edge = free_edge(board, step)
    cdef Chain chain = trace_chain(&board.grid, board.position.free, in_chains, edge)
    cdef Boxes captured = boxes_beside(&board.grid, edge) & valences.capturable
    return can_double_deal(chain, valences) and not captured


cdef Edges free_edge(Board board, int step) except 0:
    if not (0 <= step < MAX_EDGES and board.position.free & bit(step)):
        raise ValueError(f"edge {step} is not free")
    return bit(step)
