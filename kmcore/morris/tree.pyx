# distutils: extra_compile_args = -fno-tree-slp-vectorize
# (Packing the halves of a set into a vector, just after they were stored, stalls the CPU.)
"""Principal-variation search below the root. Once the meter is spent, scores mean nothing."""

from libc.math cimport log
from libc.stdint cimport uint64_t

from kmcore.budget cimport spend_node
from kmcore.morris.context cimport (
    DECISIVE,
    INFINITE,
    MAX_DEPTH,
    MAX_PLY,
    TURN,
    WIN,
    Candidate,
    Frame,
)
from kmcore.morris.descent cimport UNDECIDED, descend, extend_line, shift_win
from kmcore.morris.history cimport REMEMBERED, learn_from_cutoff
from kmcore.morris.judge cimport evaluate
from kmcore.morris.picker cimport list_candidates, take_best
from kmcore.morris.position cimport FLYING, Position
from kmcore.morris.pruning cimport cost_of, is_calm, is_far_ahead, is_far_behind, width_at
from kmcore.morris.quiescence cimport quiesce
from kmcore.morris.steps cimport NO_STEP, is_legal
from kmcore.morris.table cimport (
    AT_LEAST,
    AT_MOST,
    EXACT,
    Entry,
    key_of,
    prefetch_after,
    probe,
    store,
)
from kmcore.morris.threats cimport ko_looms, make_survey

cdef enum:
    DEEP = 4 * TURN
    FEW_STEPS = 16  # so few that fetching all their table entries ahead costs little
    LOG_UNIT = 16

cdef int[MAX_DEPTH + 1] LOGS
for number in range(1, MAX_DEPTH + 1):
    LOGS[number] = round(LOG_UNIT * log(number))


cdef int reduction_at(const Context* context, int ply, int depth, int tried) noexcept nogil:
    if ko_looms(context.tables, &context.positions[ply]):
        return 0
    cdef int product = LOGS[depth // TURN + 1] * LOGS[min(tried + 1, MAX_DEPTH)]
    return product * context.tuning.reduction * TURN // (100 * LOG_UNIT * LOG_UNIT)


cdef inline int search_child(
    Context* context, int ply, int depth, int alpha, int beta
) noexcept nogil:
    if context.positions[ply + 1].owed:
        return search(context, ply + 1, max(depth, 1), alpha, beta)
    if depth <= 0:
        return -quiesce(context, ply + 1, context.tuning.quiescence_turns, -beta, -alpha)
    return -search(context, ply + 1, depth, -beta, -alpha)


cdef int try_step(
    Context* context, int ply, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil:
    """Score a step. Unless it is the FIRST_STEP, begin by asking only whether it beats alpha."""
    if spend_node(context.meter):
        return 0
    prefetch_after(&context.table, context.tables, &context.positions[ply], step)
    cdef int score = descend(context, ply, step)
    if score != UNDECIDED:
        return score
    cdef bint worth_asking = depth > TURN and reduction != FIRST_STEP
    depth -= cost_of(context, ply, step)
    if worth_asking and reduction:
        score = search_child(context, ply, depth - reduction, alpha, alpha + 1)
        if score <= alpha:
            return score
    if worth_asking and beta > alpha + 1:
        score = search_child(context, ply, depth, alpha, alpha + 1)
        if score <= alpha:
            return score
    return search_child(context, ply, depth, alpha, beta)


cdef int search(Context* context, int ply, int depth, int alpha, int beta) noexcept nogil:
    cdef const Position* position = &context.positions[ply]
    cdef bint principal = beta > alpha + 1
    cdef int score, standing
    if ply >= MAX_PLY:
        return 0

    # 1. No line from here can beat a win that has been found nearer the root.
    alpha, beta = max(alpha, ply + 1 - WIN), min(beta, WIN - ply - 1)
    if alpha >= beta:
        return alpha

    # 2. The table may know the score, or at least the step to try first.
    cdef uint64_t key = key_of(context.tables, position)
    cdef const Entry* entry = probe(&context.table, key)
    cdef Step step = NO_STEP
    if entry:
        score = shift_win(entry.score, -ply)
        if not principal and entry.depth >= depth:
            if entry.stamp & (AT_LEAST if score >= beta else AT_MOST):
                return score
        if is_legal(context.tables, position, entry.step):
            step = entry.step

    # 3. A position that is good enough needs no steps, and a hopeless one few.
    cdef Frame* frame = &context.frames[ply]
    cdef bint hopeless = False
    make_survey(context.tables, position, &frame.survey)
    if context.tuning.selective and not principal and beta > -DECISIVE and is_calm(context, ply):
        standing = evaluate(context.tables, context.weights, position, &frame.survey)
        if is_far_ahead(&context.tuning, depth, standing - beta):
            return standing
        hopeless = alpha < DECISIVE and is_far_behind(&context.tuning, depth, alpha - standing)

    # 4. One that the table has no step for has not mattered so far.
    if step == NO_STEP and depth >= DEEP and not position.owed:
        depth -= context.tuning.unknown_reduction

    cdef int width = 1 if hopeless else width_at(context, ply, depth)
    score = search_steps(context, ply, depth, width, alpha, beta, &step)
    cdef int bound = AT_LEAST if score >= beta else EXACT if score > alpha else AT_MOST
    if not context.meter.spent:
        store(&context.table, key, step, shift_win(score, ply), depth, bound)
    return score


cdef inline void prepare_steps(Context* context, int ply, int depth, int width) noexcept nogil:
    cdef const Frame* frame = &context.frames[ply]
    cdef const Position* position = &context.positions[ply]
    cdef int index
    list_candidates(context, ply, width)
    if depth > TURN and frame.count <= FEW_STEPS:
        for index in range(frame.count):
            prefetch_after(&context.table, context.tables, position, frame.candidates[index].step)


cdef inline int search_steps(
    Context* context, int ply, int depth, int width, int alpha, int beta, Step* best_step
) noexcept nogil:
    """Try `best_step`, if there is one, and then the candidates: the later ones less deeply and
    the last ones not at all. A step that beats alpha becomes the new `best_step`.
    """
    cdef Frame* frame = &context.frames[ply]
    cdef bint flies = frame.survey.threats[context.positions[ply].mover].gait == FLYING
    cdef Step known = best_step[0]
    cdef Candidate candidate = Candidate(0, known, False)
    cdef Step[REMEMBERED] failed
    cdef int score, reduction = FIRST_STEP, tried = 0, quiet = 0, best = -INFINITE
    cdef bint spared, listed = False
    while True:
        if tried or known == NO_STEP:
            if not listed:
                prepare_steps(context, ply, depth, width)
                listed = True
            if not frame.count:
                return best
            candidate = take_best(frame)
            if candidate.step == known:
                continue
            if quiet >= width and not candidate.forcing and (best > -DECISIVE or flies):
                continue
        if tried:
            spared = candidate.forcing and not flies
            reduction = 0 if spared else reduction_at(context, ply, depth, tried)
        score = try_step(context, ply, candidate.step, depth, reduction, alpha, beta)
        if context.meter.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_step[0] = score, candidate.step
            extend_line(&frame.line, candidate.step, &frame[1].line)
            if score >= beta:
                learn_from_cutoff(context, ply, depth, candidate.step, failed, tried)
                return score
        failed[tried % REMEMBERED] = candidate.step
        tried += 1
        quiet += not candidate.forcing
