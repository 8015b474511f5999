"""Plays out mills and captures past the search's horizon."""

from kmcore.budget cimport spend_node
from kmcore.morris.context cimport INFINITE, MAX_PLY, WIN, Context, Frame
from kmcore.morris.descent cimport UNDECIDED, descend
from kmcore.morris.judge cimport evaluate
from kmcore.morris.picker cimport ONLY_MILLS, list_candidates, take_best
from kmcore.morris.position cimport Position
from kmcore.morris.threats cimport make_survey


cdef inline int quiesce(Context* context, int ply, int turns, int alpha, int beta) noexcept nogil:
    """The mover may stand on the evaluation, or while `turns` are left close the likeliest mill
    and make the likeliest captures.
    """
    cdef const Position* position = &context.positions[ply]
    cdef Frame* frame = &context.frames[ply]
    cdef int score, standing = -INFINITE

    make_survey(context.tables, position, &frame.survey)
    if not position.owed or ply >= MAX_PLY:
        standing = evaluate(context.tables, context.weights, position, &frame.survey)
        if not turns or ply >= MAX_PLY or not frame.survey.threats[position.mover].mills:
            return standing
        if frame.survey.threats[position.mover].kos:
            return WIN - ply - 1
        if standing >= beta:
            return standing

    list_candidates(context, ply, 1 if position.owed else ONLY_MILLS)
    if not frame.count or spend_node(context.meter):
        return standing
    alpha = max(alpha, standing)
    score = descend(context, ply, take_best(frame).step)
    if score == UNDECIDED and context.positions[ply + 1].owed:
        score = quiesce(context, ply + 1, turns, alpha, beta)
    elif score == UNDECIDED:
        score = -quiesce(context, ply + 1, turns - 1, -beta, -alpha)
    return max(standing, score)
