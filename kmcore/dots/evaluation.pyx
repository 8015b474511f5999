"""A guess at a quiet position's margin, by the long-chain rule.

Whoever runs out of safe edges must open the chains. The short ones change hands in turn; then the
player who is offered the first long chain has control, and keeps it by double-dealing for as long
as that pays. So the evaluation fills in the safe edges, and plays that ending out.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit, lowest, popcount
from kmcore.dots.grid cimport MAX_BOXES, safe_edges, take_census
from kmcore.dots.offers cimport Offer, list_offers, margin_for_giver
from kmcore.dots.table cimport scramble

cdef enum:
    HALF_TRUST = 2  # after guessing so many safe edges, the outcome counts half


cdef int evaluate(const Grid* grid, Edges free) noexcept nogil:
    cdef Edges filled = fill_safe_edges(grid, free)
    cdef int guessed = popcount(free ^ filled)
    cdef int margin = ending_margin(grid, filled) * HALF_TRUST // (HALF_TRUST + guessed)
    return -margin if guessed % 2 else margin


cdef inline Edges fill_safe_edges(const Grid* grid, Edges free) noexcept nogil:
    """Draw arbitrary safe edges until none is left, several at a time that share no box."""
    cdef int row = 2 * grid.cols + 1
    cdef Edges horizontals = grid.boxes | grid.boxes << row, drawn
    cdef Edges safe = safe_edges(grid, free, take_census(grid, free))
    cdef uint64_t coins = free
    cdef bint across = False
    while safe:
        coins = scramble(coins ^ coins >> 29)
        across = not across
        drawn = safe & coins & (horizontals if across else ~horizontals)
        drawn &= ~(drawn << (row if across else 1))
        free ^= drawn or bit(lowest(safe))
        safe = safe_edges(grid, free, take_census(grid, free))
    return free


cdef int ending_margin(const Grid* grid, Edges free) noexcept nogil:
    """The margin when no edge is safe, if each player in turn gives away the least."""
    if not free:
        return 0
    cdef Offer[MAX_BOXES] offers
    cdef Offer* cheapest = offers
    cdef int index
    # Short chains come first, single boxes before pairs, since they don't give up control.
    if not list_offers(grid, free, False, offers):
        for index in range(1, list_offers(grid, free, True, offers)):
            if offers[index].boxes - offers[index].decline < cheapest.boxes - cheapest.decline:
                cheapest = &offers[index]
    return margin_for_giver(cheapest, ending_margin(grid, cheapest.rest), BOX)
