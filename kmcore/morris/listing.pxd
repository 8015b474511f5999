"""Writes out the steps of each gait as candidates, with a guess at how good each is."""

from libc.stdint cimport int16_t, uint64_t

from kmcore.bits cimport pop_lowest
from kmcore.morris.candidates cimport (
    Candidate,
    Candidates,
    candidate_of,
    close_list,
    step_of,
    take_best,
)
from kmcore.morris.history cimport KILLER_BONUS, recall
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport SLIDE_WORDS, Node, Slide, Tables
from kmcore.morris.sets cimport Nodes, only, pop_first, size
from kmcore.morris.steps cimport HAND, Step, step_from, target_of

cdef enum:
    FEWEST_FLIERS = 3  # so that one of them stands outside any given pair
    QUIET_STEPS_PER_FLIER = 6


cdef struct Sheet:  # what the guesses of one list are made from
    const Tables* tables
    const Position* position
    const int16_t* arriving  # by the target's look
    const int16_t* leaving  # by the origin's
    const int16_t* values  # of targets and of origins, which are never the same nodes
    const int16_t* history
    int history_weight
    Step killer


cdef inline int _leaving(const Sheet* sheet, int origin) noexcept nogil:
    return sheet.leaving[sheet.position.looks[origin]] + sheet.values[origin]


cdef inline int _arriving(const Sheet* sheet, int target, int place) noexcept nogil:
    """`place` is that of the origin in the target's look, which the piece is no longer part of."""
    return sheet.arriving[sheet.position.looks[target] - (place << sheet.position.mover)]


cdef inline int _note_on(const Sheet* sheet, Step slot, int target) noexcept nogil:
    return (
        sheet.values[target]
        + recall(sheet.history, sheet.history_weight, slot)
        + (KILLER_BONUS if slot == sheet.killer else 0)
    )


cdef inline Candidate* list_drops(
    const Sheet* sheet, int origin, Nodes targets, Candidate* end
) noexcept nogil:
    """Placements or captures: the steps that name one node. Like the rest, returns the new end."""
    cdef int target
    cdef Step step
    while targets:
        target = pop_first(&targets)
        step = step_from(origin, target)
        end[0] = candidate_of(step, _arriving(sheet, target, 0) + _note_on(sheet, step, target))
        end += 1
    return end


cdef inline Candidate* list_slides(
    const Sheet* sheet, Nodes only_to, Candidate* end
) noexcept nogil:
    """Those to some free nodes or, if that set is empty, all."""
    cdef const Position* position = sheet.position
    cdef uint64_t[SLIDE_WORDS] wanted
    cdef uint64_t slides
    cdef const Node* node
    cdef Slide slide
    cdef Step step
    cdef int word, guess
    for word in range(SLIDE_WORDS):
        wanted[word] = 0 if only_to else ~position.barred[word]
    while only_to:
        node = &sheet.tables.nodes[pop_first(&only_to)]
        for word in range(SLIDE_WORDS):
            wanted[word] |= node.entries[word]
    for word in range(SLIDE_WORDS):
        slides = position.armies[position.mover].exits[word] & wanted[word]
        while slides:
            slide = sheet.tables.slides[word][pop_lowest(&slides)]
            step = step_from(slide.origin, slide.target)
            guess = _leaving(sheet, slide.origin) + _arriving(sheet, slide.target, slide.place)
            end[0] = candidate_of(step, guess + _note_on(sheet, step, slide.target))
            end += 1
    return end


cdef inline Candidate* list_flights(
    const Sheet* sheet, Nodes urgent, Nodes others, int width, Candidates* candidates
) noexcept nogil:
    """Pair the most idle pieces with the urgent targets and the best `width` of the others."""
    cdef Nodes left, fliers = _idlest(sheet, width, candidates), targets = urgent | others
    cdef Candidate* end = candidates.listed
    cdef int origin, target, guess, note
    if size(others) > width:
        targets = urgent | _best_nodes(candidates, list_drops(sheet, HAND, others, end), width)
    while targets:
        target = pop_first(&targets)
        note = _note_on(sheet, step_from(HAND, target), target)
        left = fliers
        while left:
            origin = pop_first(&left)
            guess = _arriving(sheet, target, sheet.tables.places[origin][target])
            end[0] = candidate_of(step_from(origin, target), note + guess + _leaving(sheet, origin))
            end += 1
    return end


cdef inline Nodes _idlest(const Sheet* sheet, int width, Candidates* spare) noexcept nogil:
    cdef Nodes pieces = sheet.position.armies[sheet.position.mover].pieces
    cdef Candidate* end = spare.listed
    cdef int origin, wanted = FEWEST_FLIERS + width // QUIET_STEPS_PER_FLIER
    if size(pieces) <= wanted:
        return pieces
    while pieces:
        origin = pop_first(&pieces)
        end[0] = candidate_of(step_from(HAND, origin), _leaving(sheet, origin))
        end += 1
    return _best_nodes(spare, end, wanted)


cdef inline Nodes _best_nodes(Candidates* spare, Candidate* end, int count) noexcept nogil:
    cdef Nodes nodes = 0
    close_list(spare, end)
    for _ in range(count):
        nodes |= only(target_of(step_of(take_best(spare))))
    return nodes
