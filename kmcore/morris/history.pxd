"""Remembers which steps have caused cut-offs, so that they are tried sooner."""

from libc.stdint cimport int16_t
from libc.stdlib cimport abs

from kmcore.morris.context cimport TURN, Context
from kmcore.morris.position cimport FLYING
from kmcore.morris.steps cimport HAND, Step, origin_of, step_from, target_of

cdef enum:
    HISTORY_BITS = 13
    HISTORY_PER_DEPTH = 24
    DEEPEST_LESSON = 12 * TURN
    KILLER_BONUS = 150
    REMEMBERED = 16  # how many failed steps lose history at a cut-off


cdef inline int experience(const Context* context, int mover, Step slot) noexcept nogil:
    return context.history[mover][slot] * context.tuning.history_weight >> HISTORY_BITS


cdef inline void learn_from_cutoff(
    Context* context, int ply, int depth, Step step, const Step* failed, int failures
) noexcept nogil:
    cdef int index, bonus = HISTORY_PER_DEPTH * min(depth, DEEPEST_LESSON)
    _nudge(context, ply, step, bonus)
    for index in range(min(failures, REMEMBERED)):
        _nudge(context, ply, failed[index], -bonus)
    context.frames[ply].killer = _slot_of(context, ply, step)


cdef inline Step _slot_of(const Context* context, int ply, Step step) noexcept nogil:
    """Flights are remembered by their target alone, as placements are."""
    cdef int mover = context.positions[ply].mover
    if origin_of(step) < HAND and context.frames[ply].survey.threats[mover].gait == FLYING:
        return step_from(HAND, target_of(step))
    return step


cdef inline void _nudge(Context* context, int ply, Step step, int bonus) noexcept nogil:
    """The further a value has gone one way, the less it moves on, so it stays within its bits."""
    cdef Step slot = _slot_of(context, ply, step)
    cdef int16_t* value = &context.history[context.positions[ply].mover][slot]
    value[0] += bonus - value[0] * abs(bonus) // (1 << HISTORY_BITS)
