"""The exact search. It answers one question: can the player to move take so many boxes?

That is alpha-beta with a null window, always to the end of the game. The boxes still to be won
depend only on the free edges, so those are the whole position.
"""

from libc.string cimport memset

from kmcore.bits cimport bit, lowest, popcount
from kmcore.budget cimport spend_node
from kmcore.dots.chains cimport Run
from kmcore.dots.grid cimport boxes_beside, sides_of, take_census
from kmcore.dots.offers cimport Offer, harmless_capture, list_offers, standing_offer
from kmcore.dots.symmetry cimport find_symmetries, least_image
from kmcore.dots.table cimport Bounds, expect, recall, remember, scramble

cdef enum:
    SYMMETRIC_EDGES = 9  # with more edges drawn, mirror images are too rare to look for
    COLS_SHIFT = 61

    # Move order. Steps that use up joints shorten the proof, and inner edges do so soonest.
    SUCCESS = 512  # what an edge's record tends to if it always works, or minus it if never
    FORGETTING = 32
    JOINT_PENALTY = 60
    BORDER_PENALTY = 300
    SACRIFICE_PENALTY = 200


cdef struct Candidate:
    const Offer* offer
    int promise


cdef void start_prover(Prover* prover, Grid grid, Buckets table, Meter* meter) noexcept nogil:
    prover.grid = grid
    prover.symmetries = find_symmetries(&grid)
    prover.table = table
    prover.meter = meter
    prover.board_tag = (grid.edges + 1) | (<uint64_t>grid.cols) << COLS_SHIFT
    memset(prover.success, 0, sizeof(prover.success))


cdef bint can_take(Prover* prover, Edges free, int wanted) noexcept nogil:
    cdef Offer offer = standing_offer(&prover.grid, free)
    return receiver_takes(prover, &offer, open_boxes(prover, free), wanted, 0)


cdef int step_that_takes(Prover* prover, Edges free, int wanted) noexcept nogil:
    """A step that takes `wanted` boxes, given that there is one."""
    cdef Run held
    cdef Edges capture = harmless_capture(&prover.grid, free, &held)
    if capture:
        return lowest(capture)
    if not held.boxes:
        return find_step(prover, free, open_boxes(prover, free), wanted, 0)
    cdef Edges captures = sides_of(&prover.grid, take_census(&prover.grid, free).ready) & free
    cdef bint take_all = can_take(prover, free ^ held.edges, wanted - popcount(held.boxes))
    return lowest(captures if take_all else held.edges ^ captures)


cdef inline int open_boxes(const Prover* prover, Edges free) noexcept nogil:
    return popcount(boxes_beside(&prover.grid, free))


cdef inline uint64_t key_of(const Prover* prover, Edges free) noexcept nogil:
    cdef Edges drawn = prover.grid.edges ^ free
    if popcount(drawn) <= SYMMETRIC_EDGES:
        drawn = least_image(&prover.symmetries, drawn)
    return scramble(drawn | prover.board_tag)


cdef inline bint receiver_takes(
    Prover* prover, const Offer* offer, int boxes, int wanted, int side
) noexcept nogil:
    """Whether the player who gets `offer` can take `wanted` of the `boxes` that are open."""
    cdef int rest = boxes - offer.boxes
    if mover_takes(prover, offer.rest, rest, wanted - offer.boxes, side):
        return True
    # After a double-deal, it is the giver who must move in the rest.
    cdef int still_wanted = wanted - (offer.boxes - offer.decline)
    return offer.decline and not mover_takes(
        prover, offer.rest, rest, rest - still_wanted + 1, 1 - side
    )


cdef bint mover_takes(Prover* prover, Edges free, int boxes, int wanted, int side) noexcept nogil:
    """The question for a quiet position, with `boxes` open."""
    if wanted <= 0 or wanted > boxes:
        return wanted <= 0
    if spend_node(prover.meter):
        return False
    cdef uint64_t key = key_of(prover, free)
    cdef Bounds known = recall(prover.table, key)
    if known.mover >= wanted or known.other > boxes - wanted:
        return known.mover >= wanted

    cdef bint takes = find_step(prover, free, boxes, wanted, side) != NO_STEP
    if prover.meter.spent:
        return False
    if takes:
        known.mover = wanted
    else:
        known.other = boxes - wanted + 1
    remember(prover.table, key, known, popcount(free))
    return takes


cdef int find_step(Prover* prover, Edges free, int boxes, int wanted, int side) noexcept nogil:
    cdef Offer[MAX_EDGES] offers
    cdef uint64_t[MAX_EDGES] keys
    cdef Candidate[MAX_EDGES] candidates
    cdef const Offer* offer
    cdef Bounds known
    cdef int index, rest, undecided = 0

    # 1. List the steps, and start fetching their entries. Whoever is offered a long run picks
    #    the better side of the rest, so opening one never takes more than half.
    cdef int count = list_offers(&prover.grid, free, 2 * wanted <= boxes, offers)
    for index in range(count):
        keys[index] = key_of(prover, offers[index].rest)
        expect(prover.table, keys[index])

    # 2. Before searching any, see what the table and plain counting already say of each.
    for index in range(count):
        offer = &offers[index]
        rest = boxes - offer.boxes
        known = recall(prover.table, keys[index])
        if known.other >= wanted and (not offer.decline or known.mover + offer.decline >= wanted):
            return offer.edge
        if rest - known.mover < wanted:
            continue
        if offer.decline and min(rest - known.other, rest - wanted) + offer.decline < wanted:
            continue
        candidates[undecided] = Candidate(offer, promise_of(prover, offer, side))
        undecided += 1

    # 3. Search the others, the most promising first.
    for index in range(undecided):
        bring_forward(candidates + index, undecided - index)
        offer = candidates[index].offer
        if not receiver_takes(prover, offer, boxes, boxes - wanted + 1, 1 - side):
            record_success(prover, candidates, index, side)
            return offer.edge
    return NO_STEP


cdef inline int promise_of(const Prover* prover, const Offer* offer, int side) noexcept nogil:
    return (
        prover.success[side][offer.boxes > 0][offer.edge]
        - JOINT_PENALTY * popcount(take_census(&prover.grid, offer.rest).joints)
        - BORDER_PENALTY * (prover.grid.border & bit(offer.edge) != 0)
        - SACRIFICE_PENALTY * (offer.boxes > 0)
    )


cdef inline void bring_forward(Candidate* candidates, int count) noexcept nogil:
    cdef int index, best = 0, promise = candidates[0].promise
    for index in range(1, count):
        if candidates[index].promise > promise:
            best, promise = index, candidates[index].promise
    candidates[0], candidates[best] = candidates[best], candidates[0]


cdef inline void record_success(
    Prover* prover, const Candidate* tried, int worked, int side
) noexcept nogil:
    cdef int index
    cdef int* record
    for index in range(worked + 1):
        record = &prover.success[side][tried[index].offer.boxes > 0][tried[index].offer.edge]
        record[0] += ((SUCCESS if index == worked else -SUCCESS) - record[0]) // FORGETTING
