"""Moves as the searches see them: a step together with the captures that it sets off.

A position is quiet when no box is ready. A step from there offers the other player some boxes,
perhaps none. They either take them all and must move in the quiet position that is left, or, if
the boxes end in a long chain or a loop, decline the last two or four and hand the move back.
"""

from kmcore.bits cimport bit, lowest, pop_lowest, popcount
from kmcore.dots.chains cimport Run, can_decline, follow
from kmcore.dots.grid cimport (
    Boxes, Census, Edges, Grid, boxes_beside, edges_between, safe_edges, sides_of, take_census
)

cdef enum:
    CHAIN_DECLINE = 2
    LOOP_DECLINE = 4


cdef struct Offer:
    Edges rest  # the free edges once the offered boxes are gone
    int boxes
    int decline  # how many of them it costs to keep control; 0 if that can't be done
    int edge  # the step that makes the offer


cdef inline int margin_for_giver(const Offer* offer, int rest_margin, int unit) noexcept nogil:
    """The offer's margin, from that of whoever moves first in the rest. A box counts `unit`."""
    cdef int if_taken = -offer.boxes * unit - rest_margin
    if not offer.decline:
        return if_taken
    return min(if_taken, (2 * offer.decline - offer.boxes) * unit + rest_margin)


cdef inline int list_offers(
    const Grid* grid, Edges free, bint with_long_runs, Offer* offers
) noexcept nogil:
    """The steps of a quiet position, less those that another step is at least as good as."""
    cdef Census census = take_census(grid, free)
    cdef Edges couplings = edges_between(grid, census.links) & free
    cdef Edges in_long_runs = couplings & sides_of(grid, take_census(grid, couplings).links)
    cdef Boxes singles = census.links & ~boxes_beside(grid, couplings)
    cdef int count = list_safe_edges(grid, free, census, offers)
    count += list_singles(grid, free, singles, offers + count)
    count += list_pairs(grid, free, couplings ^ in_long_runs, offers + count)
    if with_long_runs:
        count += list_long_runs(grid, free, census, in_long_runs, offers + count)
    return count


cdef inline int list_safe_edges(
    const Grid* grid, Edges free, Census census, Offer* offers
) noexcept nogil:
    cdef Edges safe = safe_edges(grid, free, census), outer
    cdef Boxes corners = grid.corners & census.joints
    cdef int count = 0, edge
    while corners:
        outer = sides_of(grid, bit(pop_lowest(&corners))) & grid.border & free
        safe &= ~(outer & (outer - 1))
    while safe:
        edge = pop_lowest(&safe)
        offers[count] = Offer(free ^ bit(edge), 0, 0, edge)
        count += 1
    return count


cdef inline int list_singles(
    const Grid* grid, Edges free, Boxes singles, Offer* offers
) noexcept nogil:
    cdef int count = 0
    cdef Edges sides
    while singles:
        sides = sides_of(grid, bit(pop_lowest(&singles))) & free
        offers[count] = Offer(free ^ sides, 1, 0, lowest(sides))
        count += 1
    return count


cdef inline int list_pairs(
    const Grid* grid, Edges free, Edges middles, Offer* offers
) noexcept nogil:
    """Opened in the middle, a pair can't be declined. Any other way only adds that choice."""
    cdef int count = 0, edge
    while middles:
        edge = pop_lowest(&middles)
        offers[count] = Offer(free & ~sides_of(grid, boxes_beside(grid, bit(edge))), 2, 0, edge)
        count += 1
    return count


cdef inline int list_long_runs(
    const Grid* grid, Edges free, Census census, Edges unvisited, Offer* offers
) noexcept nogil:
    """Of the chains that touch no joint only the shortest matters, and so too of the loops."""
    cdef int[2] alone_at = [-1, -1]
    cdef int count = 0
    cdef bint is_loop
    cdef Run run
    cdef Offer offer
    while unvisited:
        run = follow(grid, free, census.links, bit(lowest(unvisited)))
        unvisited &= ~run.edges
        offer = open_long_run(grid, free, run)
        if not boxes_beside(grid, run.edges) & census.joints:
            is_loop = offer.decline == LOOP_DECLINE
            if alone_at[is_loop] >= 0:
                if offer.boxes < offers[alone_at[is_loop]].boxes:
                    offers[alone_at[is_loop]] = offer
                continue
            alone_at[is_loop] = count
        offers[count] = offer
        count += 1
    return count


cdef inline Offer open_long_run(const Grid* grid, Edges free, Run run) noexcept nogil:
    cdef Offer offer = Offer(free ^ run.edges, popcount(run.boxes), 0, lowest(run.edges))
    offer.decline = LOOP_DECLINE if popcount(run.edges) == offer.boxes else CHAIN_DECLINE
    cdef Census after = take_census(grid, offer.rest)
    cdef Edges tail = sides_of(grid, after.ready) & offer.rest
    if tail:
        # Both ends met at one joint, which falls too, and so does the chain behind it.
        run = follow(grid, offer.rest, after.ready | after.links, tail)
        offer.rest ^= run.edges
        offer.boxes += popcount(run.boxes)
    return offer


cdef inline Edges harmless_capture(const Grid* grid, Edges free, Run* held) noexcept nogil:
    """A capture that gives up nothing, if there is one.

    Only the cheapest run that can be declined is worth holding back: it is left in `held`.
    """
    cdef Census census = take_census(grid, free)
    cdef Boxes unvisited = census.ready
    cdef Edges capture
    cdef Run run
    held[0] = Run(0, 0)
    while unvisited:
        capture = sides_of(grid, bit(lowest(unvisited))) & free
        run = follow(grid, free, census.ready | census.links, capture)
        unvisited &= ~run.boxes
        if not can_decline(run, census):
            return capture
        if held.boxes:
            if popcount(run.boxes) >= popcount(held.boxes):
                return capture
            return sides_of(grid, bit(lowest(held.boxes & census.ready))) & free
        held[0] = run
    return 0


cdef inline Offer standing_offer(const Grid* grid, Edges free) noexcept nogil:
    """What the player to move is offered in any position, quiet or not."""
    cdef int open_boxes = popcount(boxes_beside(grid, free))
    cdef Run held
    cdef Edges capture = harmless_capture(grid, free, &held)
    while capture:
        free ^= capture
        capture = harmless_capture(grid, free, &held)
    free ^= held.edges
    return Offer(free, open_boxes - popcount(boxes_beside(grid, free)), popcount(held.boxes), -1)
