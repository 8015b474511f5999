"""Chooses which steps to search, and in what order."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from kmcore.morris.candidates cimport (
    BIG_BONUS,
    BLOCKING_BONUS,
    FORCING,
    Candidate,
    candidate_of,
    close_list,
    is_forcing,
    step_of,
    take_best,
)
from kmcore.morris.context cimport Context, Frame
from kmcore.morris.cues cimport (
    MARKS_FOUND,
    Policy,
    add_to_each,
    find_marks,
    situation_of,
    weigh_marks,
)
from kmcore.morris.listing cimport Sheet, list_drops, list_flights, list_slides
from kmcore.morris.position cimport PLACING, SLIDING, Position
from kmcore.morris.rules cimport MAX_NODES, Tables
from kmcore.morris.sets cimport WIDE, Nodes, size
from kmcore.morris.steps cimport CAPTURE, HAND, NO_STEP, capturable, origin_of
from kmcore.morris.threats cimport Survey, urgent_nodes

cdef enum:
    # As widths:
    ONLY_MILLS = -1
    ONLY_FORCING = 0  # mills and blocks
    EVERY_STEP = 10000

    LIKELY_TARGETS = 3  # for each step wanted

cdef enum Listed:
    NOTHING
    FORCING_STEPS
    ALL_STEPS


cdef inline Candidate next_candidate(
    Context* context, Frame* frame, int width, Listed* listed
) noexcept nogil:
    """Mills and blocks come first, and often spare the listing of the rest."""
    if listed[0] == NOTHING:
        listed[0] = ALL_STEPS
        if urgent_nodes(&frame.survey) and not frame.position.owed:
            listed[0] = FORCING_STEPS
        list_candidates(context, frame, width if listed[0] == ALL_STEPS else ONLY_FORCING)
    cdef Candidate candidate = take_best(&frame.candidates)
    if listed[0] == ALL_STEPS or is_forcing(candidate):
        return candidate
    listed[0] = ALL_STEPS
    list_candidates(context, frame, width)
    frame.candidates.last = candidate_of(NO_STEP, FORCING)
    return take_best(&frame.candidates)


cdef inline bint is_surplus(Candidate candidate, int taken, int width) noexcept nogil:
    """Whether it is a quiet placement or a capture, and one too many."""
    return taken >= width and origin_of(step_of(candidate)) >= HAND and not is_forcing(candidate)


cdef inline void list_candidates(Context* context, Frame* frame, int width) noexcept nogil:
    """List every step that closes a mill, every block unless `width` is ONLY_MILLS, and at least
    that many other steps. Of fliers only the most idle are used. The survey must be made.
    """
    cdef const Tables* tables = context.tables
    cdef const Position* position = &frame.position
    cdef const Survey* survey = &frame.survey
    cdef const Policy* policy = &context.weights.policies[situation_of(tables, position, survey)]
    cdef Nodes[MARKS_FOUND] marks
    cdef int16_t[MAX_NODES] values
    cdef Sheet sheet = Sheet(
        tables,
        position,
        &policy.target.looks[position.mover][0],
        &policy.origin.looks[position.mover][0],
        &values[0],
        &context.history[position.mover][0],
        context.tuning.history_weight,
        frame.killer,
    )
    cdef Nodes targets = _targets_for(tables, position, survey, width)
    cdef Nodes urgent = targets & urgent_nodes(survey)
    cdef Candidate* end = frame.candidates.listed
    memset(values, 0, sizeof(values))
    find_marks(tables, position, survey, marks)
    weigh_marks(marks, &policy.target, targets, values)
    if position.owed:
        close_list(&frame.candidates, list_drops(&sheet, CAPTURE, targets, end))
        return

    if width != ONLY_MILLS:
        add_to_each(values, survey.enemy.mills, BLOCKING_BONUS)
    if WIDE:
        add_to_each(values, survey.own.squares | survey.own.kos, BIG_BONUS)
        add_to_each(values, survey.own.kos, BIG_BONUS)
    if survey.own.gait == PLACING:
        close_list(&frame.candidates, list_drops(&sheet, HAND, targets, end))
        return

    weigh_marks(marks, &policy.origin, position.armies[position.mover].pieces, values)
    if survey.own.gait == SLIDING:
        end = list_slides(&sheet, urgent if width <= ONLY_FORCING else 0, end)
    else:
        end = list_flights(&sheet, urgent, targets & ~urgent, max(width, 0), &frame.candidates)
    close_list(&frame.candidates, end)


cdef inline Nodes _targets_for(
    const Tables* tables, const Position* position, const Survey* survey, int width
) noexcept nogil:
    if position.owed:
        return capturable(tables, &position.armies[1 - position.mover])
    if width <= ONLY_FORCING:
        return survey.own.mills if width == ONLY_MILLS else urgent_nodes(survey)
    # Far from every piece there is no good step, so long as there are enough near them.
    cdef Nodes likely = survey.own.builders | survey.enemy.builders
    if survey.own.gait != SLIDING and size(likely) >= LIKELY_TARGETS * width:
        return urgent_nodes(survey) | likely
    return survey.free
