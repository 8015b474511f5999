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
    Tuning,
)
from kmcore.morris.descent cimport UNDECIDED, descend, extend_line
from kmcore.morris.judge cimport evaluate
from kmcore.morris.picker cimport (
    EVERY_STEP,
    history_slot,
    list_candidates,
    nudge_history,
    take_best,
)
from kmcore.morris.position cimport FLYING, SLIDING, Position
from kmcore.morris.quiescence cimport quiesce
from kmcore.morris.steps cimport NO_STEP, is_legal, target_of
from kmcore.morris.sets cimport has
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
from kmcore.morris.threats cimport Threats, ko_looms, make_survey

cdef enum:
    FUTILE_DEPTH = 4 * TURN  # the deepest at which the evaluation alone may cut off
    KO_WIDTH = 60
    ROOMY = 12  # with this many slides, having to move is hardly ever a burden
    REMEMBERED = 16  # how many failed steps lose history at a cut-off
    HISTORY_PER_DEPTH = 24
    LOG_UNIT = 16

cdef int[MAX_DEPTH + 1] LOGS
for number in range(1, MAX_DEPTH + 1):
    LOGS[number] = round(LOG_UNIT * log(number))


cdef int width_at(const Context* context, int ply, int depth) noexcept nogil:
    """How many captures, or quiet steps, are worth a search of that depth."""
    cdef const Tuning* tuning = &context.tuning
    cdef int owed = context.positions[ply].owed
    if not tuning.selective:
        return EVERY_STEP
    if owed:
        # Several captures come to the same in any order, so each needs fewer choices.
        return 1 + (tuning.capture_width * (depth + TURN)) // (TURN * TURN * owed)
    if ko_looms(context.tables, &context.positions[ply]):
        return KO_WIDTH
    return tuning.width_base + tuning.width_growth * depth * depth // (TURN * TURN * TURN)


cdef int reduction_at(const Context* context, int depth, int tried) noexcept nogil:
    cdef int product = LOGS[depth // TURN + 1] * LOGS[min(tried + 1, MAX_DEPTH)]
    return product * context.tuning.reduction * TURN // (100 * LOG_UNIT * LOG_UNIT)


cdef inline int search_child(
    Context* context, int ply, int depth, int alpha, int beta
) noexcept nogil:
    if context.positions[ply + 1].owed:
        return search(context, ply + 1, max(depth + TURN, 1), alpha, beta)
    if depth <= 0:
        return -quiesce(context, ply + 1, context.tuning.quiescence_turns, -beta, -alpha)
    return -search(context, ply + 1, depth, -beta, -alpha)


cdef int try_step(
    Context* context, int ply, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil:
    """Score a step. A reduction of 0 or more first asks, more cheaply, whether it beats alpha."""
    if spend_node(context.meter):
        return 0
    prefetch_after(&context.table, context.tables, &context.positions[ply], step)
    cdef int score = descend(context, ply, step)
    if score != UNDECIDED:
        return score
    depth -= cost_of(context, ply, step)
    if reduction > 0 and depth > 0:
        score = search_child(context, ply, depth - reduction, alpha, alpha + 1)
        if score <= alpha:
            return score
    if reduction >= 0 and beta > alpha + 1 and depth > 0:
        score = search_child(context, ply, depth, alpha, alpha + 1)
        if score <= alpha:
            return score
    return search_child(context, ply, depth, alpha, beta)


cdef inline int cost_of(const Context* context, int ply, Step step) noexcept nogil:
    """The depth that the step just made uses up. Threats and their answers cost less."""
    cdef const Position* position = &context.positions[ply]
    cdef const Threats* enemy = &context.frames[ply].survey.threats[1 - position.mover]
    cdef bint blocks = has(enemy.mills, target_of(step)) and not context.positions[ply + 1].owed
    return context.tuning.block_cost if blocks else TURN


cdef inline int cut_early(
    Context* context, int ply, int depth, int standing, int beta
) noexcept nogil:
    """A score of beta or more if the mover stands so well that no step need be tried."""
    cdef const Position* position = &context.positions[ply]
    cdef const Frame* frame = &context.frames[ply]
    cdef const Threats* own = &frame.survey.threats[position.mover]
    cdef const Threats* enemy = &frame.survey.threats[1 - position.mover]
    if standing < beta or enemy.squares or ko_looms(context.tables, position):
        return -INFINITE
    cdef int margin = context.tuning.futility_margin * depth // TURN
    if depth <= context.tuning.futile_turns * TURN and standing - margin >= beta:
        return standing

    # Let the enemy move twice. If that does them no good, a real step will be better still.
    cdef bint cramped = own.gait == SLIDING and position.armies[position.mover].slides < ROOMY
    if not context.tuning.null_reduction or depth < 2 * TURN or enemy.mills or cramped:
        return -INFINITE
    cdef Position* passed = &context.positions[ply + 1]
    passed[0] = position[0]
    passed.mover, passed.reversible = 1 - position.mover, 0
    depth -= TURN + context.tuning.null_reduction + depth // 4
    return min(search_child(context, ply, depth, beta - 1, beta), DECISIVE - 1)


cdef inline void learn_from_cutoff(
    Context* context, int ply, int depth, Step step, const Step* failed, int failures
) noexcept nogil:
    cdef int index, bonus = HISTORY_PER_DEPTH * min(depth, 12 * TURN)
    nudge_history(context, ply, step, bonus)
    for index in range(min(failures, REMEMBERED)):
        nudge_history(context, ply, failed[index], -bonus)
    context.frames[ply].killer = history_slot(context, ply, step)


cdef inline int shift_win(int score, int plies) noexcept nogil:
    """The table counts a win's steps from its own position, and the search from the root."""
    return score + plies * ((score >= DECISIVE) - (score <= -DECISIVE))


cdef int search(Context* context, int ply, int depth, int alpha, int beta) noexcept nogil:
    cdef const Position* position = &context.positions[ply]
    cdef Frame* frame = &context.frames[ply]
    cdef bint principal = beta > alpha + 1, hopeless = False
    cdef int score, standing
    if ply >= MAX_PLY:
        return quiesce(context, ply, 0, alpha, beta)

    # 1. No line from here can beat a win that has been found nearer the root.
    alpha, beta = max(alpha, ply + 1 - WIN), min(beta, WIN - ply - 1)
    if alpha >= beta:
        return alpha

    # 2. The table may know the score, or at least the step to try first.
    cdef uint64_t key = key_of(context.tables, position)
    cdef const Entry* entry = probe(&context.table, key)
    cdef Step known = NO_STEP
    if entry:
        score = shift_win(entry.score, -ply)
        if not principal and entry.depth >= depth:
            if entry.stamp & (AT_LEAST if score >= beta else AT_MOST):
                return score
        if is_legal(context.tables, position, entry.step):
            known = entry.step

    # 3. A position that is good enough already needs no steps.
    make_survey(context.tables, position, &frame.survey)
    if context.tuning.selective and not principal and not position.owed and beta > -DECISIVE:
        standing = evaluate(context.tables, context.weights, position, &frame.survey)
        if context.tuning.refine and entry and -DECISIVE < score < DECISIVE:
            if entry.stamp & (AT_LEAST if score > standing else AT_MOST):
                standing = score
        score = cut_early(context, ply, depth, standing, beta)
        if score >= beta:
            return score
        hopeless = context.tuning.hopeless_margin and depth <= FUTILE_DEPTH and (
            standing + context.tuning.hopeless_margin * depth // TURN < alpha < DECISIVE
        )
    if known == NO_STEP and depth >= FUTILE_DEPTH and not position.owed:
        depth -= context.tuning.unknown_reduction

    # 4. Try the steps, the later ones less deeply and the last ones not at all.
    cdef int width = 1 if hopeless else width_at(context, ply, depth)
    cdef int tried = 0, quiet = 0, reduction, index
    cdef int top_guess = -INFINITE, best = -INFINITE, bound = AT_MOST
    cdef bint listed = False, flies = frame.survey.threats[position.mover].gait == FLYING
    cdef Step[REMEMBERED] failed
    cdef Candidate candidate = Candidate(0, known, False)
    cdef Step best_step = NO_STEP
    while True:
        if tried or known == NO_STEP:
            if not listed:
                list_candidates(context, ply, width)
                listed = True
                if depth > TURN and frame.count <= REMEMBERED:
                    for index in range(frame.count):
                        prefetch_after(
                            &context.table, context.tables, position, frame.candidates[index].step
                        )
            if not frame.count:
                break
            candidate = take_best(frame)
            if candidate.step == known:
                continue
            if quiet >= width and not candidate.forcing and (best > -DECISIVE or flies):
                continue
        reduction = -1 if not tried else 0
        top_guess = max(top_guess, candidate.guess) if listed else top_guess
        if tried and (flies or not candidate.forcing):
            reduction = reduction_at(context, depth, tried)
            reduction += min(top_guess - candidate.guess, 600) * context.tuning.doubt // 600
            reduction = max(0, reduction - principal * context.tuning.pv_less)
        score = try_step(context, ply, candidate.step, depth, reduction, alpha, beta)
        if context.meter.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_step, bound = score, candidate.step, EXACT
            if principal:
                extend_line(&frame.line, best_step, &frame[1].line)
            if score >= beta:
                bound = AT_LEAST
                learn_from_cutoff(context, ply, depth, best_step, failed, tried)
                break
        failed[tried % REMEMBERED] = candidate.step
        tried += 1
        quiet += not candidate.forcing

    store(&context.table, key, best_step, shift_win(best, ply), depth, bound)
    return best
