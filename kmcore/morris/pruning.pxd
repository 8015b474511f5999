"""How widely and how deeply the steps of a position deserve to be searched."""

from libc.math cimport log
from libc.stdint cimport uint64_t

from kmcore.morris.appraisal cimport SQUARE_LOOMS, appraise
from kmcore.morris.context cimport DECISIVE, LATEST, MAX_TURNS, TURN, Appraisal, Context, Frame
from kmcore.morris.judge cimport faded
from kmcore.morris.picker cimport EVERY_STEP
from kmcore.morris.sets cimport WIDE, has
from kmcore.morris.steps cimport Step, target_of
from kmcore.morris.task cimport Tuning
from kmcore.morris.threats cimport ko_looms, urgent_nodes

cdef enum:
    KO_WIDTH = 60  # more than a slider ever has use for
    DOUBT_BITS = 9

cdef enum Prospect:
    OPEN
    FAR_AHEAD
    FAR_BEHIND


cdef inline Prospect prospect_of(
    Context* context, Frame* frame, uint64_t key, int depth, int bar, int* standing
) noexcept nogil:
    """How the evaluation stands to the score to reach, where it can be trusted that far."""
    cdef const Tuning* tuning = &context.tuning
    if depth > tuning.futile_turns * TURN or frame.position.owed or bar <= -DECISIVE:
        return OPEN
    cdef Appraisal appraisal = appraise(context, frame, key)
    if WIDE and appraisal.flags & SQUARE_LOOMS or ko_looms(context.tables, &frame.position):
        return OPEN
    standing[0] = faded(appraisal.worth, &frame.position)
    if (standing[0] - bar) * TURN >= tuning.futility_margin * depth:
        return FAR_AHEAD
    if bar <= DECISIVE and (bar - standing[0]) * TURN > tuning.hopeless_margin * depth:
        return FAR_BEHIND
    return OPEN


cdef inline int width_at(const Context* context, const Frame* frame, int depth) noexcept nogil:
    """How many captures, or quiet steps, are worth a search of that depth."""
    cdef const Tuning* tuning = &context.tuning
    cdef int owed = frame.position.owed
    if not tuning.selective:
        return EVERY_STEP
    if owed:
        # Several captures come to the same in any order, so each needs fewer choices.
        return 1 + (tuning.capture_width * (depth + TURN)) // (TURN * TURN * owed)
    if ko_looms(context.tables, &frame.position):
        return KO_WIDTH
    cdef int width = tuning.width_base + tuning.width_growth * depth * depth // (TURN * TURN * TURN)
    if frame.ply and urgent_nodes(&frame.survey):
        return min(width, 1 + width * tuning.urgent_share // 100)
    return width


cdef inline void tabulate_reductions(Context* context) noexcept nogil:
    cdef double[MAX_TURNS + 1] logs
    cdef int turns, tried, scale
    for turns in range(MAX_TURNS + 1):
        logs[turns] = log(turns + 1)
    for turns in range(MAX_TURNS + 1):
        scale = <int>(logs[turns] * context.tuning.reduction * TURN)
        for tried in range(LATEST + 1):
            context.reductions[turns][tried] = <int>(logs[tried] * scale) // 100


cdef inline int reduction_at(
    const Context* context, const Frame* frame, int depth, int tried, int lag
) noexcept nogil:
    """For a step whose guess is `lag` below that of the first quiet one."""
    if ko_looms(context.tables, &frame.position):
        return 0
    cdef int lateness = context.reductions[depth // <unsigned>TURN][min(tried, LATEST)]
    return lateness + (lag * context.tuning.doubt >> DOUBT_BITS)


cdef inline int cost_of(const Context* context, const Frame* frame, Step step) noexcept nogil:
    """The depth used up by the step just made, which is none while its turn goes on."""
    if frame[1].position.owed:
        return 0
    return context.tuning.block_cost if has(frame.survey.enemy.mills, target_of(step)) else TURN
