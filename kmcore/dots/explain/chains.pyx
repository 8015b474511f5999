"""Decomposes a position into its chains and loops."""

from kmcore.bits cimport bit, lsb64, popcount
from kmcore.dots.rules.bitboard cimport Boxes, Edges, Valences, sides_of, valences_of
from kmcore.dots.rules.board cimport Board
from kmcore.dots.rules.chains cimport Chain, trace_chain


def find_chains(Board board not None):
    """The connected components of the boxes of valence 1 or 2, as (boxes, is a loop, is open)."""
    cdef Valences valences = valences_of(&board.grid, board.position.free)
    cdef Boxes in_chains = valences.capturable | valences.links
    cdef Edges unvisited = sides_of(&board.grid, in_chains) & board.position.free
    cdef Chain chain
    cdef bint is_open, is_loop
    chains = []
    while unvisited:
        chain = trace_chain(&board.grid, board.position.free, in_chains, bit(lsb64(unvisited)))
        unvisited &= ~chain.edges
        is_open = chain.boxes & valences.capturable != 0
        # Four boxes or more that are capturable at both ends play as an opened loop.
        is_loop = popcount(chain.edges) + is_open == popcount(chain.boxes) >= 4
        chains.append((chain.boxes, is_loop, is_open))
    return chains
