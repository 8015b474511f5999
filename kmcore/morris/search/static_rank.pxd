"""Ranks root steps by static evaluation, so that there is an answer however small the budget."""

from libc.stdlib cimport qsort
from libc.string cimport memset

from kmcore.morris.eval.evaluate cimport damped
from kmcore.morris.ordering.movelist cimport pick_best, step_of
from kmcore.morris.ordering.movepick cimport FULL_WIDTH, MILLS_ONLY, MovePicker, generate_moves
from kmcore.morris.rules.step cimport NO_STEP, Step
from kmcore.morris.search.bias cimport is_biased, score_to_beat
from kmcore.morris.search.make_move cimport NOT_TERMINAL, make_move
from kmcore.morris.search.root_moves cimport generate_root_moves
from kmcore.morris.search.task cimport Line, RootMoves
from kmcore.morris.search.units cimport WIN
from kmcore.morris.search.worker cimport Stack, Worker, prepare, raw_eval_of


cdef inline void static_rank(Worker* worker, RootMoves* root_moves) noexcept nogil:
    """Score the first `multi_pv` steps in move order, and sort them. A bias may favour any step."""
    cdef MovePicker* picker = &worker.stack[0].picker
    cdef Line* best = &root_moves.lines[0]
    cdef Line line
    cdef Step step
    cdef int index, count = 0
    cdef bint biased = is_biased(&root_moves.bias)
    cdef bint needs_many = biased or root_moves.multi_pv > 1 or root_moves.excluded != NO_STEP
    generate_root_moves(picker, root_moves, FULL_WIDTH if needs_many else 1)
    while count < root_moves.multi_pv:
        step = step_of(pick_best(&picker.moves))
        if step != root_moves.excluded:
            root_moves.lines[count] = _static_line(worker, step)
            count += 1
    qsort(root_moves.lines, count, sizeof(Line), _by_descending_score)
    for index in range(picker.moves.count if biased else 0):
        line = _static_line(worker, step_of(picker.moves.entries[index]))
        if line.score > score_to_beat(worker, &root_moves.bias, best, line.steps[0]):
            best[0] = line


cdef inline Line _static_line(Worker* worker, Step step) noexcept nogil:
    """Captures that the step earns are made first, since the evaluation does not count them."""
    cdef Line line
    cdef Stack* ss = &worker.stack[1]
    memset(&line, 0, sizeof(Line))
    line.steps[0], line.length, line.score = step, 1, make_move(worker, worker.stack, step)
    line.verified = line.proven = line.score == WIN - 1
    while line.score == NOT_TERMINAL:
        prepare(worker, ss)
        if ss.pos.captures_owed:
            generate_moves(&ss.picker, MILLS_ONLY)
            line.score = make_move(worker, ss, step_of(pick_best(&ss.picker.moves)))
            ss += 1
        else:
            line.score = -damped(raw_eval_of(worker, ss), &ss.pos)
    return line


cdef inline int _by_descending_score(const void* one, const void* other) noexcept nogil:
    cdef const Line* first = <const Line*>one
    cdef const Line* second = <const Line*>other
    return (second.score - first.score) or (first.steps[0] - second.steps[0])
