"""How widely and how deeply the steps of a position deserve to be searched."""

from kmcore.morris.context cimport TURN, Context, Tuning
from kmcore.morris.picker cimport EVERY_STEP
from kmcore.morris.position cimport Position
from kmcore.morris.sets cimport has
from kmcore.morris.steps cimport Step, target_of
from kmcore.morris.threats cimport Threats, ko_looms

cdef enum:
    KO_WIDTH = 60  # more than a slider ever has use for


cdef inline const Threats* _enemy_threats(const Context* context, int ply) noexcept nogil:
    return &context.frames[ply].survey.threats[1 - context.positions[ply].mover]


cdef inline int width_at(const Context* context, int ply, int depth) noexcept nogil:
    """How many captures, or quiet steps, are worth a search of that depth."""
    cdef const Tuning* tuning = &context.tuning
    cdef int owed = context.positions[ply].owed
    if not tuning.selective:
        return EVERY_STEP
    if owed:
        # Several captures come to the same in any order, so each needs fewer choices.
        return 1 + (tuning.capture_width * (depth + TURN)) // (TURN * TURN * owed)
    if ko_looms(context.tables, &context.positions[ply]):
        return KO_WIDTH
    return tuning.width_base + tuning.width_growth * depth * depth // (TURN * TURN * TURN)


cdef inline int cost_of(const Context* context, int ply, Step step) noexcept nogil:
    """The depth used up by the step just made, which is none while its turn goes on."""
    if context.positions[ply + 1].owed:
        return 0
    if has(_enemy_threats(context, ply).mills, target_of(step)):
        return context.tuning.block_cost
    return TURN


cdef inline bint is_calm(const Context* context, int ply) noexcept nogil:
    """Whether the evaluation can be trusted in place of a search."""
    cdef const Position* position = &context.positions[ply]
    return not (
        position.owed or _enemy_threats(context, ply).squares or ko_looms(context.tables, position)
    )


cdef inline bint is_far_ahead(const Tuning* tuning, int depth, int lead) noexcept nogil:
    return depth <= tuning.futile_turns * TURN and lead >= tuning.futility_margin * depth // TURN


cdef inline bint is_far_behind(const Tuning* tuning, int depth, int lag) noexcept nogil:
    return depth <= tuning.futile_turns * TURN and lag > tuning.hopeless_margin * depth // TURN
