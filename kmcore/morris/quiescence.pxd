"""Plays out mills and captures past the search's horizon."""

from kmcore.budget cimport spend_node
from kmcore.morris.appraisal cimport CAN_CLOSE, appraise, survey_once
from kmcore.morris.candidates cimport step_of, take_best
from kmcore.morris.context cimport INFINITE, MAX_PLY, WIN, Appraisal, Context, Frame
from kmcore.morris.descent cimport UNDECIDED, descend
from kmcore.morris.judge cimport faded
from kmcore.morris.picker cimport ONLY_MILLS, list_candidates
from kmcore.morris.sets cimport WIDE
from kmcore.morris.table cimport key_of


cdef inline int quiesce(
    Context* context, Frame* frame, int turns, int alpha, int beta
) noexcept nogil:
    """The mover may stand on the evaluation, or while `turns` are left close the likeliest mill
    and make the likeliest captures.
    """
    cdef Appraisal appraisal
    cdef int score, standing = -INFINITE
    if frame.ply >= MAX_PLY:
        return 0
    if not frame.position.owed:
        appraisal = appraise(context, frame, key_of(context.tables, &frame.position))
        standing = faded(appraisal.worth, &frame.position)
        if not (appraisal.flags & CAN_CLOSE and turns) or standing >= beta:
            return standing
    survey_once(context, frame)
    if not frame.position.owed:
        if not frame.survey.own.mills:  # the cache was mistaken
            return standing
        if WIDE and frame.survey.own.kos:
            return WIN - frame.ply - 1

    if spend_node(context.meter):
        return 0
    list_candidates(context, frame, ONLY_MILLS)
    alpha = max(alpha, standing)
    score = descend(context, frame, step_of(take_best(&frame.candidates)))
    if score == UNDECIDED and frame[1].position.owed:
        score = quiesce(context, frame + 1, turns, alpha, beta)
    elif score == UNDECIDED:
        score = -quiesce(context, frame + 1, turns - 1, -beta, -alpha)
    return max(standing, score)
