"""Principal-variation search below the root. Once the meter is spent, scores mean nothing."""

from libc.limits cimport INT_MIN
from libc.stdint cimport uint64_t

from kmcore.budget cimport spend_node
from kmcore.morris.appraisal cimport survey_once
from kmcore.morris.candidates cimport NO_CANDIDATE, Candidate, guess_of, is_forcing, step_of
from kmcore.morris.context cimport DECISIVE, INFINITE, MAX_PLY, TURN, WIN, Context, Frame
from kmcore.morris.descent cimport UNDECIDED, descend, extend_line, look_ahead, shift_win, visits_to
from kmcore.morris.history cimport REMEMBERED, learn_from_cutoff
from kmcore.morris.picker cimport NOTHING, Listed, next_candidate
from kmcore.morris.position cimport FLYING
from kmcore.morris.pruning cimport Prospect, cost_of, prospect_of, reduction_at, width_at
from kmcore.morris.quiescence cimport quiesce
from kmcore.morris.steps cimport NO_STEP, Step, is_legal
from kmcore.morris.table cimport AT_LEAST, AT_MOST, EXACT, Entry, key_of, probe, store

cdef enum:
    FIRST_STEP = -1  # in place of a reduction
    DEEP = 4 * TURN


cdef inline int try_step(
    Context* context, Frame* frame, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil:
    """Score a step. Unless it is the FIRST_STEP, begin by asking only whether it beats alpha."""
    if spend_node(context.meter):
        return 0
    look_ahead(context, frame, step, depth > TURN)
    cdef int score = descend(context, frame, step)
    if score != UNDECIDED:
        return score
    cdef bint worth_asking = depth > TURN and reduction != FIRST_STEP
    depth -= cost_of(context, frame, step)
    if worth_asking and reduction:
        score = _search_child(context, frame, depth - reduction, alpha, alpha + 1)
        if score <= alpha:
            return score
    if worth_asking and beta > alpha + 1:
        score = _search_child(context, frame, depth, alpha, alpha + 1)
        if score <= alpha:
            return score
    return _search_child(context, frame, depth, alpha, beta)


cdef inline int _search_child(
    Context* context, Frame* frame, int depth, int alpha, int beta
) noexcept nogil:
    if frame[1].position.owed:
        return _search(context, frame + 1, max(depth, 1), alpha, beta)
    if depth <= 0:
        return -quiesce(context, frame + 1, context.tuning.quiescence_turns, -beta, -alpha)
    return -_search(context, frame + 1, depth, -beta, -alpha)


cdef inline int _search(
    Context* context, Frame* frame, int depth, int alpha, int beta
) noexcept nogil:
    cdef bint principal = beta > alpha + 1
    cdef int score
    if frame.ply >= MAX_PLY:
        return 0

    # 1. No line from here can beat a win that has been found nearer the root.
    alpha, beta = max(alpha, frame.ply + 1 - WIN), min(beta, WIN - frame.ply - 1)
    if alpha >= beta:
        return alpha

    # 2. A position that is good enough needs no steps, and a hopeless one few.
    cdef uint64_t key = key_of(context.tables, &frame.position)
    cdef Prospect prospect = Prospect.OPEN
    if not principal:
        prospect = prospect_of(context, frame, key, depth, beta, &score)
        if prospect == Prospect.FAR_AHEAD:
            return score

    # 3. The table, whose entry has been fetched meanwhile, may know the score or a good step.
    cdef const Entry* entry = probe(&context.table, key)
    cdef Step step = NO_STEP
    if entry:
        score = shift_win(entry.score, -frame.ply)
        if not principal and entry.depth >= depth:
            if entry.stamp & (AT_LEAST if score >= beta else AT_MOST):
                return score
        if is_legal(context.tables, &frame.position, entry.step):
            step = entry.step

    # 4. A position that it has no step for has not mattered so far.
    if step == NO_STEP and depth >= DEEP and not frame.position.owed:
        depth -= context.tuning.unknown_reduction

    survey_once(context, frame)
    cdef int width = 1 if prospect == Prospect.FAR_BEHIND else width_at(context, frame, depth)
    visits_to(context, key)[0] += 1
    score = _search_steps(context, frame, depth, width, alpha, beta, &step)
    visits_to(context, key)[0] -= 1
    cdef int bound = AT_LEAST if score >= beta else EXACT if score > alpha else AT_MOST
    if not context.meter.spent:
        store(&context.table, key, step, shift_win(score, frame.ply), depth, bound)
    return score


cdef inline int _search_steps(
    Context* context, Frame* frame, int depth, int width, int alpha, int beta, Step* best_step
) noexcept nogil:
    """Try `best_step`, if there is one, and then the candidates: the later ones less deeply and
    the last ones not at all. A step that beats alpha becomes the new `best_step`.
    """
    cdef bint flies = frame.survey.own.gait == FLYING, forcing = False
    cdef Step known = best_step[0], step = known
    cdef Step[REMEMBERED] failed
    cdef Candidate candidate
    cdef Listed listed = NOTHING
    cdef int score, reduction = FIRST_STEP, tried = 0, quiet = 0, best = -INFINITE
    cdef int top_guess = INT_MIN, lag = 0
    while True:
        if tried or known == NO_STEP:
            candidate = next_candidate(context, frame, width, &listed)
            step, forcing = step_of(candidate), is_forcing(candidate)
            if candidate == NO_CANDIDATE:
                return best
            if step == known:
                continue
            if not forcing:
                if quiet >= width and (best > -DECISIVE or flies):
                    return best
                top_guess = max(top_guess, guess_of(candidate))
                lag = top_guess - guess_of(candidate)
        if tried:
            reduction = 0
            if flies or not forcing:
                reduction = reduction_at(context, frame, depth, tried, lag)
        score = try_step(context, frame, step, depth, reduction, alpha, beta)
        if context.meter.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_step[0] = score, step
            extend_line(&frame.line, step, &frame[1].line)
            if score >= beta:
                learn_from_cutoff(context, frame, depth, step, failed, tried)
                return score
        failed[tried % <unsigned>REMEMBERED] = step
        tried += 1
        quiet += not forcing
