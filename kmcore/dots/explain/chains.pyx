"""Decomposes a position into its chains and loops, and into its regions."""

from kmcore.dots.rules.bitboard cimport Boxes, Edges, Valences, boxes_beside, sides_of, valences_of
from kmcore.dots.rules.bitset cimport bit, lsb, popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.rules.chains cimport Chain, trace_chain


def find_chains(Board board not None):
    """The connected components of the boxes of valence 1 or 2, as (boxes, is a loop, open ends)."""
    cdef Valences valences = valences_of(&board.grid, board.position.free)
    cdef int open_ends
    cdef Chain chain
    chains = []
    for chain in components(board, valences.capturable | valences.links):
        open_ends = popcount(chain.boxes & valences.capturable)
        # Four boxes or more that are capturable at both ends play as an opened loop.
        is_loop = popcount(chain.edges) + (open_ends > 0) == popcount(chain.boxes) >= 4
        chains.append((chain.boxes, is_loop, open_ends))
    return chains


def find_regions(Board board not None):
    """The connected components of the open boxes."""
    cdef Boxes open_boxes = boxes_beside(&board.grid, board.position.free)
    return [region["boxes"] for region in components(board, open_boxes)]


cdef list components(Board board, Boxes within):
    cdef Edges unvisited = sides_of(&board.grid, within) & board.position.free
    cdef Chain component
    cdef list found = []
    while unvisited:
        component = trace_chain(&board.grid, board.position.free, within, bit(lsb(unvisited)))
        unvisited &= ~component.edges
        found.append(component)
    return found
