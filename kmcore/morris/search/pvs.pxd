"""Principal variation search: fail-soft negamax alpha-beta, with null windows off the PV.

The numbered steps run through `_search`, `_moves_loop` and `search_step`. Once the budget is spent,
scores mean nothing and are not stored.
"""

from libc.limits cimport INT_MIN
from libc.stdint cimport uint64_t

from kmcore.budget cimport spend_node
from kmcore.morris.eval.evaluate cimport damped
from kmcore.morris.ordering.history cimport MAX_PENALISED
from kmcore.morris.ordering.movelist cimport END_OF_LIST, ScoredStep, is_forcing, score_of, step_of
from kmcore.morris.ordering.movepick cimport PICK_INIT, next_step, record_cutoff
from kmcore.morris.rules.movegen cimport is_legal
from kmcore.morris.rules.position cimport FLYING
from kmcore.morris.rules.step cimport NO_STEP, Step
from kmcore.morris.rules.zobrist cimport position_key
from kmcore.morris.search.make_move cimport (
    NOT_TERMINAL,
    make_move,
    prefetch_child,
    repetition_count,
)
from kmcore.morris.search.pruning cimport (
    LIKELY_FAIL_HIGH,
    LIKELY_FAIL_LOW,
    NOT_FUTILE,
    Futility,
    depth_cost,
    eval_reduction,
    futility_of,
    late_move_reduction,
    lmp_width,
    may_prune,
)
from kmcore.morris.search.qsearch cimport qsearch
from kmcore.morris.search.tt cimport (
    BOUND_EXACT,
    BOUND_LOWER,
    BOUND_UPPER,
    TTEntry,
    score_from_tt,
    score_to_tt,
    tt_probe,
    tt_store,
)
from kmcore.morris.search.units cimport DECISIVE, DRAW, INFINITE, MAX_PLY, ONE_TURN, WIN
from kmcore.morris.search.worker cimport Stack, Worker, cached_eval, prepare, update_pv

cdef enum:
    FULL_WINDOW = -1  # in place of a reduction, for a node's first step
    IIR_MIN_DEPTH = 4 * ONE_TURN
    PROBCUT_REDUCTION = 4 * ONE_TURN
    HISTORY_BONUS_PER_DEPTH = 24
    HISTORY_MAX_DEPTH = 12 * ONE_TURN


cdef inline int _search(Worker* worker, Stack* ss, int depth, int alpha, int beta) noexcept nogil:
    cdef bint pv_node = beta > alpha + 1
    cdef int score
    if ss.ply >= MAX_PLY:
        return DRAW

    # Step 1. Mate-distance pruning.
    alpha, beta = max(alpha, ss.ply + 1 - WIN), min(beta, WIN - ss.ply - 1)
    if alpha >= beta:
        return alpha

    # Step 2. Reverse futility pruning. It comes before the probe, to give the prefetch time.
    cdef uint64_t key = position_key(worker.tables, &ss.pos)
    cdef Futility futility = NOT_FUTILE
    if not pv_node:
        futility = futility_of(worker, ss, key, depth, beta, &score)
        if futility == LIKELY_FAIL_HIGH:
            return score

    # Step 3. Transposition table probe, for a cutoff or else a step to search first.
    cdef const TTEntry* entry = tt_probe(&worker.tt, key)
    cdef Step best_step = NO_STEP
    if entry:
        score = score_from_tt(entry.score, ss.ply)
        if not pv_node and entry.depth >= depth:
            if entry.generation_bound & (BOUND_LOWER if score >= beta else BOUND_UPPER):
                return score
        if is_legal(worker.tables, &ss.pos, entry.step):
            best_step = entry.step

    # Step 4. ProbCut: a shallow search that lands far outside the window stands for a deep one.
    cdef int lead, margin
    if not pv_node and depth > 2 * ONE_TURN and may_prune(worker, ss, beta):
        lead = damped(cached_eval(worker, ss, key).raw_eval, &ss.pos) - beta
        margin = worker.params.probcut_margin * (1 if lead >= 0 else -1)
        if margin and depth > PROBCUT_REDUCTION:
            score = _search(worker, ss, depth - PROBCUT_REDUCTION, alpha + margin, beta + margin)
            if (score >= beta + margin) == (margin > 0) and score > -DECISIVE:
                return score - margin if score < DECISIVE else score
        depth -= eval_reduction(worker, lead)

    # Step 5. Internal iterative reduction: no table step, so search less deeply.
    if best_step == NO_STEP and depth >= IIR_MIN_DEPTH and not ss.pos.captures_owed:
        depth -= worker.params.iir_depth

    # Step 6. Futility pruning, down to the forcing steps and one quiet one.
    prepare(worker, ss)
    cdef int width = 1 if futility == LIKELY_FAIL_LOW else lmp_width(worker, ss, depth)

    # Steps 7 to 15. The moves loop.
    repetition_count(worker, key)[0] += 1
    score = _moves_loop(worker, ss, depth, width, alpha, beta, &best_step)
    repetition_count(worker, key)[0] -= 1

    # Step 16. Transposition table store.
    cdef int bound = BOUND_LOWER if score >= beta else BOUND_EXACT if score > alpha else BOUND_UPPER
    if not worker.meter.spent:
        tt_store(&worker.tt, key, best_step, score_to_tt(score, ss.ply), depth, bound)
    return score


cdef inline int _moves_loop(
    Worker* worker, Stack* ss, int depth, int width, int alpha, int beta, Step* best_step
) noexcept nogil:
    """`best_step` comes in as the table's step, and becomes any step that raises alpha."""
    cdef bint flying = ss.threats.us.phase == FLYING, forcing = False
    cdef Step tt_step = best_step[0], step = tt_step
    cdef Step[MAX_PENALISED] searched
    cdef ScoredStep scored
    cdef int score, bonus, best_score = -INFINITE, reduction = FULL_WINDOW
    cdef int move_count = 0, quiet_count = 0, top_quiet_score = INT_MIN, score_gap = 0
    ss.picker.stage = PICK_INIT
    while True:
        # Step 7. Move ordering: the table's step before any is generated, then the move picker's.
        if move_count or tt_step == NO_STEP:
            scored = next_step(&ss.picker, width)
            step, forcing = step_of(scored), is_forcing(scored)
            if scored == END_OF_LIST:
                return best_score
            if step == tt_step:
                continue
            if not forcing:
                # Step 8. Late move pruning. While every step so far loses, look on for a
                # defence, unless they are flights, which are too many.
                if quiet_count >= width and (best_score > -DECISIVE or flying):
                    return best_score
                top_quiet_score = max(top_quiet_score, score_of(scored))
                score_gap = top_quiet_score - score_of(scored)

        # Step 9. Late move reductions. A forcing step's is smaller, unless it is one of the many
        # flights to one node.
        if move_count:
            reduction = late_move_reduction(worker, ss, depth, move_count, score_gap)
            if forcing and not flying:
                reduction = reduction * worker.params.lmr_forcing_percent // 100

        score = search_step(worker, ss, step, depth, reduction, alpha, beta)
        if worker.meter.spent:
            return 0

        # Step 15. A new best step, and on a beta cutoff the history and the killer move.
        best_score = max(best_score, score)
        if score > alpha:
            alpha, best_step[0] = score, step
            update_pv(&ss.pv, step, &ss[1].pv)
            if score >= beta:
                bonus = HISTORY_BONUS_PER_DEPTH * min(depth, HISTORY_MAX_DEPTH)
                record_cutoff(&ss.picker, bonus, step, searched, move_count)
                return score
        searched[move_count % <unsigned>MAX_PENALISED] = step
        move_count += 1
        quiet_count += not forcing


cdef inline int search_step(
    Worker* worker, Stack* ss, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil:
    """The score of one step. The root calls this too."""
    # Step 10. Make the move, and score a terminal position.
    if spend_node(worker.meter):
        return 0
    prefetch_child(worker, ss, step, depth > worker.params.block_depth)
    cdef int score = make_move(worker, ss, step)
    if score != NOT_TERMINAL:
        return score
    # At the frontier a null window would save too little to risk a re-search.
    cdef bint scout = depth > ONE_TURN and reduction != FULL_WINDOW

    # Step 11. Extensions.
    depth -= depth_cost(worker, ss, step)

    # Step 12. Null-window search at reduced depth.
    if scout and reduction:
        score = _search_child(worker, ss, depth - reduction, alpha, alpha + 1)
        if score <= alpha:
            return score

    # Step 13. Null-window search at full depth. Off the PV, the full window is already null.
    if scout and beta > alpha + 1:
        score = _search_child(worker, ss, depth, alpha, alpha + 1)
        if score <= alpha:
            return score

    # Step 14. Full-window search.
    return _search_child(worker, ss, depth, alpha, beta)


cdef inline int _search_child(
    Worker* worker, Stack* ss, int depth, int alpha, int beta
) noexcept nogil:
    """Negamax, except that the side to move does not change while it is owed a capture."""
    if ss[1].pos.captures_owed:
        return _search(worker, ss + 1, max(depth, 1), alpha, beta)
    if depth <= 0:
        return -qsearch(worker, ss + 1, worker.params.qsearch_turns, -beta, -alpha)
    return -_search(worker, ss + 1, depth, -beta, -alpha)
