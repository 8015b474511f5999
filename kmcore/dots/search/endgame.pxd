"""The exact value, without search, of a position of chains and loops alone.

The formulas for the long ones are those of Buzzard and Ciere, "Playing simple loony dots-and-boxes
endgames optimally" (2014), as completed by Allcock, "Best play in dots and boxes endgames" (2021).
"""

from kmcore.dots.rules.bitboard cimport Boxes, Edges, Grid, boxes_beside
from kmcore.dots.rules.bitset cimport bit, lsb, popcount
from kmcore.dots.rules.chains cimport Chain, is_loop, trace_chain


cdef struct LoonyEndgame:  # the long chains and the loops
    int boxes
    int chains
    int loops
    int three_chains
    int four_loops


cdef inline int simple_endgame_margin(const Grid* grid, Edges free) noexcept nogil:
    """The mover's margin in a quiet position with no joint."""
    cdef LoonyEndgame endgame = LoonyEndgame(0, 0, 0, 0, 0)
    cdef Boxes links = boxes_beside(grid, free)
    cdef bint[3] is_odd = [False, False, False]  # the short chains, by length
    cdef Chain chain
    cdef int length
    while free:
        chain = trace_chain(grid, free, links, bit(lsb(free)))
        free ^= chain.edges
        length = popcount(chain.boxes)
        if length <= 2:
            is_odd[length] ^= True
            continue
        endgame.boxes += length
        endgame.loops += is_loop(chain)
        endgame.chains += not is_loop(chain)
        endgame.three_chains += length == 3
        endgame.four_loops += length == 4 and is_loop(chain)
    # Two short chains of one length cancel out. The rest are handed over first, smallest first.
    cdef int margin = -controller_margin(endgame)
    for length in range(2, 0, -1):
        if is_odd[length]:
            margin = -length - margin
    return margin


cdef inline int controller_margin(LoonyEndgame endgame) noexcept nogil:
    """The margin of the player who is not to move, and so has control."""
    if not endgame.boxes:
        return 0
    cdef int controlled = controlled_value(endgame)
    if controlled >= 2:
        return controlled
    cdef bint is_two_threes = endgame.three_chains == 2 and endgame.boxes == 10
    if controlled == 0 and endgame.four_loops and not is_two_threes:
        return 0
    if endgame.three_chains > 1 or endgame.three_chains == 1 and endgame.boxes % 4 != 3:
        return 2 - endgame.boxes % 2
    # Control changes hands with each loop of four.
    cdef int phase = controlled & 7
    if controlled + 4 * endgame.four_loops >= 2:
        return min(phase, 8 - phase)
    if endgame.boxes % 2:
        return 1 if endgame.four_loops % 2 else 3
    if endgame.boxes % 4:
        return 2
    return 0 if endgame.four_loops % 2 else 4


cdef inline int controlled_value(LoonyEndgame endgame) noexcept nogil:
    """The margin from keeping control to the end: the fully controlled value, plus a bonus."""
    cdef int terminal_bonus = 4
    if endgame.loops and endgame.chains == endgame.three_chains:
        terminal_bonus = 6 if endgame.chains else 8
    return endgame.boxes - 4 * endgame.chains - 8 * endgame.loops + terminal_bonus
