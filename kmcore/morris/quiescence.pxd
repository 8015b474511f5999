"""Plays out mills and captures past the search's horizon."""

from kmcore.budget cimport spend_node
from kmcore.morris.context cimport INFINITE, MAX_PLY, WIN, Context, Frame
from kmcore.morris.descent cimport UNDECIDED, descend
from kmcore.morris.judge cimport evaluate
from kmcore.morris.picker cimport ONLY_MILLS, list_candidates, take_best
from kmcore.morris.position cimport Position
from kmcore.morris.steps cimport Step
from kmcore.morris.threats cimport make_survey


cdef inline int quiesce(Context* context, int ply, int turns, int alpha, int beta) noexcept nogil:
    """The mover may stand on the evaluation, or close a mill while `turns` are left."""
    cdef const Position* position = &context.positions[ply]
    cdef Frame* frame = &context.frames[ply]
    cdef bint first_turn = turns == context.tuning.quiescence_turns
    cdef int width = context.tuning.quiescence_width if first_turn and position.owed < 2 else 1
    cdef int score, best = -INFINITE
    cdef Step step

    make_survey(context.tables, position, &frame.survey)
    if not position.owed or ply >= MAX_PLY:
        best = evaluate(context.tables, context.weights, position, &frame.survey)
        if not turns or ply >= MAX_PLY or not frame.survey.threats[position.mover].mills:
            return best
        if frame.survey.threats[position.mover].kos:
            return WIN - ply - 1
        if best >= beta:
            return best

    list_candidates(context, ply, width if position.owed else ONLY_MILLS)
    while width and frame.count and best < beta:
        width -= 1
        alpha = max(alpha, best)
        step = take_best(frame).step
        if spend_node(context.meter):
            return 0
        score = descend(context, ply, step)
        if score == UNDECIDED:
            if context.positions[ply + 1].owed:
                score = quiesce(context, ply + 1, turns, alpha, beta)
            else:
                score = -quiesce(context, ply + 1, turns - 1, -beta, -alpha)
        best = max(best, score)
    return best
