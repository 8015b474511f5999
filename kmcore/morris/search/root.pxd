"""The root of the search: iterative deepening, aspiration windows and MultiPV."""

from libc.stdlib cimport abs
from libc.string cimport memset

from kmcore.morris.ordering.movelist cimport ScoredStep, pick_best, step_of
from kmcore.morris.ordering.movepick cimport is_late_drop
from kmcore.morris.rules.movegen cimport generate_legal
from kmcore.morris.rules.step cimport MAX_STEPS, NO_STEP, STEP_CODES, Step
from kmcore.morris.search.bias cimport score_to_beat
from kmcore.morris.search.pruning cimport root_reduction, root_width
from kmcore.morris.search.pvs cimport FULL_WINDOW, search_step
from kmcore.morris.search.root_moves cimport generate_root_moves, insert_line, sort_in
from kmcore.morris.search.settle cimport Stability, is_settled, start_stability
from kmcore.morris.search.static_rank cimport static_rank
from kmcore.morris.search.task cimport Line, RootMoves
from kmcore.morris.search.units cimport DECISIVE, INFINITE, ONE_TURN, WIN
from kmcore.morris.search.verify cimport verify_line
from kmcore.morris.search.worker cimport Stack, Worker, update_pv

cdef enum:
    TURNS_FOR_ONLY_STEP = 4  # enough for a fair score, where there is nothing to choose
    TURNS_PAST_WIN = 4  # how much deeper to look for a quicker win than a verified one
    ASPIRATION_GROWTH = 3


cdef inline void iterative_deepening(Worker* worker, RootMoves* root_moves) noexcept nogil:
    """Fill in `root_moves` for an unfinished game."""
    cdef Stack* root = worker.stack
    cdef Step[MAX_STEPS] steps
    cdef int choices = root_moves.candidate_count or generate_legal(worker.tables, &root.pos, steps)
    cdef int index, max_turns = worker.params.max_turns
    cdef Stability stability = start_stability(worker)
    cdef bint may_settle = root_moves.multi_pv == 1 and root_moves.excluded == NO_STEP
    if choices == 1:
        max_turns = min(max_turns, TURNS_FOR_ONLY_STEP)
    root_moves.multi_pv = min(root_moves.multi_pv, choices)
    root_moves.completed_turns = 0
    static_rank(worker, root_moves)
    while root_moves.completed_turns < max_turns:
        if not _search_root(worker, root_moves, (root_moves.completed_turns + 1) * ONE_TURN):
            break
        root_moves.completed_turns += 1
        if root_moves.excluded != NO_STEP and root_moves.lines[0].score <= -DECISIVE:
            root_moves.excluded = NO_STEP  # it has no rival, and a proof of a loss must cover it
            continue
        if _is_solved(worker, root_moves):
            break
        if may_settle and is_settled(worker, root_moves, &stability):
            break
    for index in range(root_moves.multi_pv):
        sort_in(root_moves, index)


cdef inline bint _search_root(Worker* worker, RootMoves* root_moves, int depth) noexcept nogil:
    """One iteration. False if the budget ran out."""
    cdef Stack* root = worker.stack
    cdef Line* worst = &root_moves.lines[root_moves.multi_pv - 1]
    cdef int width = root_width(worker, depth) + root_moves.multi_pv
    cdef int index, alpha, score, reduction, move_count = 0
    cdef ScoredStep scored
    cdef char[STEP_CODES] searched
    memset(searched, False, sizeof(searched))
    searched[root_moves.excluded] = True

    # Step 1. The last iteration's PV lines, each in its own aspiration window.
    for index in range(root_moves.multi_pv):
        if not _aspiration_search(worker, &root_moves.lines[index], depth):
            return False
        searched[root_moves.lines[index].steps[0]] = True
        sort_in(root_moves, index)

    # Step 2. The other steps, with the worst PV line's score as alpha.
    generate_root_moves(&root.picker, root_moves, width)
    for _ in range(root.picker.moves.count):
        scored = pick_best(&root.picker.moves)
        if searched[step_of(scored)]:
            continue
        if is_late_drop(scored, move_count, width):
            break
        reduction = root_reduction(worker, scored, depth, move_count)
        move_count += 1
        alpha = score_to_beat(worker, &root_moves.bias, worst, step_of(scored))
        score = search_step(worker, root, step_of(scored), depth, reduction, alpha, INFINITE)
        if worker.meter.spent:
            return False
        if score > alpha:
            _update_line(worker, worst, step_of(scored), score)
            sort_in(root_moves, root_moves.multi_pv - 1)
    return True


cdef inline bint _aspiration_search(Worker* worker, Line* line, int depth) noexcept nogil:
    """Search a line's step in a window round its last score. False if the budget ran out."""
    cdef int delta = worker.params.aspiration_delta if depth > 2 * ONE_TURN else 2 * INFINITE
    cdef int score = line.score, alpha, beta
    while not line.proven:
        alpha, beta = max(score - delta, -INFINITE), min(score + delta, INFINITE)
        score = search_step(worker, worker.stack, line.steps[0], depth, FULL_WINDOW, alpha, beta)
        if worker.meter.spent:
            return False
        if alpha < score < beta:
            if not (line.verified and line.score > max(score, 0)):  # a verified win stands
                _update_line(worker, line, line.steps[0], score)
            break
        delta *= ASPIRATION_GROWTH
    return True


cdef inline void _update_line(Worker* worker, Line* line, Step step, int score) noexcept nogil:
    if line.steps[0] != step or line.score != score:
        line.verified = line.proven = False
    line.score = score
    update_pv(line, step, &worker.stack[1].pv)


cdef inline bint _is_solved(Worker* worker, RootMoves* root_moves) noexcept nogil:
    """Verify the wins and losses found so far, and say whether the search can stop."""
    cdef int index
    cdef bint solved = True
    cdef Line best
    for index in range(root_moves.multi_pv):
        verify_line(worker, &root_moves.lines[index], root_moves.multi_pv == 1)
        solved &= _is_final(root_moves, &root_moves.lines[index])
        sort_in(root_moves, index)
    if root_moves.multi_pv > 1 and root_moves.lines[0].verified:
        # Those proofs say nothing of the steps that are not listed.
        best = root_moves.lines[0]
        best.verified, best.proven = best.score > 0, False
        verify_line(worker, &best, True)
        solved &= _is_final(root_moves, &best)
        if best.score > root_moves.lines[0].score:
            insert_line(root_moves, &best)
    return solved


cdef inline bint _is_final(const RootMoves* root_moves, const Line* line) noexcept nogil:
    cdef int plies = WIN - abs(line.score)
    return line.proven or line.verified and root_moves.completed_turns >= plies + TURNS_PAST_WIN
