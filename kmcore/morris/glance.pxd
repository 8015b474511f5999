"""Ranks steps without a search, so that there is an answer however small the budget."""

from libc.stdlib cimport qsort
from libc.string cimport memset

from kmcore.morris.candidates cimport step_of, take_best
from kmcore.morris.context cimport WIN, Context, Frame
from kmcore.morris.descent cimport UNDECIDED, descend
from kmcore.morris.judge cimport evaluate, faded
from kmcore.morris.picker cimport EVERY_STEP, ONLY_MILLS, list_candidates
from kmcore.morris.steps cimport Step
from kmcore.morris.task cimport Line, Ranking
from kmcore.morris.threats cimport make_survey


cdef inline Line glance_at(Context* context, Step step) noexcept nogil:
    cdef Line line
    cdef Frame* frame = &context.frames[1]
    memset(&line, 0, sizeof(Line))
    line.steps[0], line.length, line.score = step, 1, descend(context, context.frames, step)
    line.forced = line.proven = line.score == WIN - 1
    while line.score == UNDECIDED:
        make_survey(context.tables, &frame.position, &frame.survey)
        if frame.position.owed:  # the evaluation knows nothing of captures that are yet to come
            list_candidates(context, frame, ONLY_MILLS)
            line.score = descend(context, frame, step_of(take_best(&frame.candidates)))
            frame += 1
        else:
            line.score = evaluate(context.tables, context.weights, &frame.position, &frame.survey)
            line.score = -faded(line.score, &frame.position)
    return line


cdef inline int _by_falling_score(const void* one, const void* other) noexcept nogil:
    cdef const Line* first = <const Line*>one
    cdef const Line* second = <const Line*>other
    return (second.score - first.score) or (first.steps[0] - second.steps[0])


cdef inline void rank_at_a_glance(Context* context, Ranking* ranking) noexcept nogil:
    cdef int index
    list_candidates(context, context.frames, EVERY_STEP if ranking.wanted > 1 else 1)
    for index in range(ranking.wanted):
        ranking.lines[index] = glance_at(context, step_of(take_best(&context.frames[0].candidates)))
    qsort(ranking.lines, ranking.wanted, sizeof(Line), _by_falling_score)
