"""Remembers which steps have caused cut-offs, so that they are tried sooner."""

from libc.stdint cimport int16_t
from libc.stdlib cimport abs

from kmcore.morris.context cimport TURN, Context, Frame
from kmcore.morris.position cimport FLYING
from kmcore.morris.steps cimport HAND, Step, origin_of, step_from, target_of

cdef enum:
    HISTORY_BITS = 13
    HISTORY_PER_DEPTH = 24
    DEEPEST_LESSON = 12 * TURN
    KILLER_BONUS = 150
    REMEMBERED = 16  # how many failed steps lose history at a cut-off


cdef inline int recall(const int16_t* history, int weight, Step slot) noexcept nogil:
    return history[slot] * weight >> HISTORY_BITS


cdef inline void learn_from_cutoff(
    Context* context, Frame* frame, int depth, Step step, const Step* failed, int failures
) noexcept nogil:
    cdef int index, bonus = HISTORY_PER_DEPTH * min(depth, DEEPEST_LESSON)
    _nudge(context, frame, step, bonus)
    for index in range(min(failures, REMEMBERED)):
        _nudge(context, frame, failed[index], -bonus)
    frame.killer = _slot_of(frame, step)


cdef inline Step _slot_of(const Frame* frame, Step step) noexcept nogil:
    """Flights are remembered by their target alone, as placements are."""
    if frame.survey.own.gait == FLYING and origin_of(step) < HAND:
        return step_from(HAND, target_of(step))
    return step


cdef inline void _nudge(Context* context, Frame* frame, Step step, int bonus) noexcept nogil:
    """The further a value has gone one way, the less it moves on, so it stays within its bits."""
    cdef int16_t* value = &context.history[frame.position.mover][_slot_of(frame, step)]
    value[0] += bonus - (value[0] * abs(bonus) >> HISTORY_BITS)
