"""A guess at a quiet position's margin, by the long-chain rule.

Whoever runs out of safe edges must open the chains. The short ones change hands in turn; then the
player who is offered the first long chain has control, and keeps it by double-dealing for as long
as that pays. So the evaluation fills in the safe edges, and plays that ending out.
"""

from kmcore.bits cimport bit, lowest
from kmcore.dots.grid cimport MAX_BOXES, safe_edges, take_census
from kmcore.dots.offers cimport Offer, list_offers, margin_for_giver
from kmcore.dots.table cimport scramble

cdef enum:
    HALF_TRUST = 2  # after guessing so many safe edges, the outcome counts half


cdef int evaluate(const Grid* grid, Edges free) noexcept nogil:
    cdef Edges safe = safe_edges(grid, free, take_census(grid, free))
    cdef int guessed = 0, skipped
    while safe:
        # Start from an arbitrary place, so that no part of the board is always filled first.
        skipped = scramble(free) >> 58
        free ^= bit(lowest(safe >> skipped << skipped or safe))
        safe = safe_edges(grid, free, take_census(grid, free))
        guessed += 1
    cdef int margin = ending_margin(grid, free) * HALF_TRUST // (HALF_TRUST + guessed)
    return -margin if guessed % 2 else margin


cdef int ending_margin(const Grid* grid, Edges free) noexcept nogil:
    """The margin when no edge is safe, if each player in turn gives away the least."""
    if not free:
        return 0
    cdef Offer[MAX_BOXES] offers
    cdef int index, cheapest = 0
    for index in range(1, list_offers(grid, free, True, offers)):
        if price(&offers[index]) < price(&offers[cheapest]):
            cheapest = index
    return margin_for_giver(&offers[cheapest], ending_margin(grid, offers[cheapest].rest), BOX)


cdef inline int price(const Offer* offer) noexcept nogil:
    """Short chains come first, since they don't give up control."""
    return offer.boxes - offer.decline + (MAX_BOXES if offer.decline else 0)
