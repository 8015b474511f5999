"""The history heuristic: a butterfly table of the steps that have caused beta cutoffs."""

from libc.stdint cimport int16_t
from libc.stdlib cimport abs

from kmcore.morris.rules.position cimport FLYING
from kmcore.morris.rules.step cimport HAND, STEP_CODES, Step, encode_step, origin_of, target_of

cdef enum:
    HISTORY_BITS = 13  # entries stay within plus or minus 2 ** HISTORY_BITS
    MAX_PENALISED = 16  # of the steps that were searched before the one that cut off


cdef struct History:
    int weight  # the most that an entry adds to a step's score
    int16_t[2][STEP_CODES] scores  # by side to move


cdef inline Step history_index(Step step, int phase) noexcept nogil:
    """Flights are too many to learn singly, so they are indexed by target, as placements are."""
    if phase == FLYING and origin_of(step) < HAND:
        return encode_step(HAND, target_of(step))
    return step


cdef inline int history_score(const int16_t* scores, int weight, Step index) noexcept nogil:
    return scores[index] * weight >> HISTORY_BITS


cdef inline void update_history(
    int16_t* scores, int phase, int bonus, Step best, const Step* searched, int count
) noexcept nogil:
    """A bonus for the step that cut off, and an equal malus for those searched before it."""
    cdef int index
    _add_with_gravity(&scores[history_index(best, phase)], bonus)
    for index in range(min(count, MAX_PENALISED)):
        _add_with_gravity(&scores[history_index(searched[index], phase)], -bonus)


cdef inline void _add_with_gravity(int16_t* entry, int bonus) noexcept nogil:
    """History gravity: an entry decays toward zero in proportion to each update."""
    entry[0] += bonus - (entry[0] * abs(bonus) >> HISTORY_BITS)
