"""How widely and how deeply the steps of a position deserve to be searched."""

from kmcore.morris.context cimport TURN, Context, Tuning
from kmcore.morris.picker cimport EVERY_STEP
from kmcore.morris.position cimport SLIDING, Position
from kmcore.morris.sets cimport has
from kmcore.morris.steps cimport Step, target_of
from kmcore.morris.threats cimport Threats, ko_looms

cdef enum:
    KO_WIDTH = 60  # more than a slider ever has use for
    ROOMY = 12  # with this many slides, having to move is hardly ever a burden


cdef inline const Threats* _threats(const Context* context, int ply, bint enemy) noexcept nogil:
    return &context.frames[ply].survey.threats[context.positions[ply].mover ^ enemy]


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
    if has(_threats(context, ply, True).mills, target_of(step)):
        return context.tuning.block_cost
    return TURN


cdef inline bint is_calm(const Context* context, int ply) noexcept nogil:
    """Whether the evaluation can be trusted in place of a search."""
    cdef const Position* position = &context.positions[ply]
    return not (
        position.owed or _threats(context, ply, True).squares or ko_looms(context.tables, position)
    )


cdef inline bint is_far_ahead(const Tuning* tuning, int depth, int lead) noexcept nogil:
    return depth <= tuning.futile_turns * TURN and lead >= tuning.futility_margin * depth // TURN


cdef inline bint is_far_behind(const Tuning* tuning, int depth, int lag) noexcept nogil:
    return depth <= tuning.futile_turns * TURN and lag > tuning.hopeless_margin * depth // TURN


cdef inline bint may_pass(const Context* context, int ply, int depth) noexcept nogil:
    """Whether some step is almost sure to be better than none."""
    cdef const Position* position = &context.positions[ply]
    cdef bint slides = _threats(context, ply, False).gait == SLIDING
    return (
        context.tuning.null_reduction
        and depth >= 2 * TURN
        and not _threats(context, ply, True).mills
        and not (slides and position.armies[position.mover].slides < ROOMY)
    )
