"""Iterative deepening: ranks the steps of the root position, ever more deeply."""

from libc.stdlib cimport abs
from libc.string cimport memset

from kmcore.morris.candidates cimport Candidate, is_forcing, step_of, take_best
from kmcore.morris.context cimport DECISIVE, INFINITE, TURN, WIN, Context, Frame
from kmcore.morris.descent cimport extend_line
from kmcore.morris.glance cimport glance_at, rank_at_a_glance
from kmcore.morris.judge cimport MAX_EVALUATION
from kmcore.morris.picker cimport is_surplus, list_candidates
from kmcore.morris.proof cimport verify
from kmcore.morris.pruning cimport reduction_at, width_at
from kmcore.morris.sets cimport Nodes, has, several
from kmcore.morris.steps cimport (
    HAND,
    MAX_STEPS,
    NO_STEP,
    STEP_CODES,
    Step,
    list_steps,
    origin_of,
    target_of,
)
from kmcore.morris.task cimport Line, Ranking
from kmcore.morris.threats cimport make_survey, urgent_nodes
from kmcore.morris.tree cimport FIRST_STEP, try_step

cdef enum:
    ROOT_BREADTH = 3  # the root looks at this many times the steps of another node
    TURNS_FOR_ONLY_STEP = 4  # enough for a fair score, where there is nothing to choose
    TURNS_PAST_WIN = 4  # how much further to look for a quicker win than a verified one


cdef inline int caution_for(const Context* context, Step step) noexcept nogil:
    """Early on the cube a good node can be worth more than a piece. But passing up a mill or a
    block for one looks like an oversight, so it has to be far better.
    """
    cdef Nodes urgent = urgent_nodes(&context.frames[0].survey), frame = context.tables.frame
    if origin_of(step) != HAND or not urgent or has(urgent, target_of(step)):
        return 0
    if not several(urgent):
        return context.tuning.lone_caution
    return context.tuning.caution if has(frame, target_of(step)) and not urgent & frame else 0


cdef inline int try_at_root(
    Context* context, Step step, int depth, int reduction, int alpha, int beta
) noexcept nogil:
    cdef int cost = caution_for(context, step)
    alpha += cost if abs(alpha) <= MAX_EVALUATION else 0
    beta += cost if abs(beta) <= MAX_EVALUATION else 0
    cdef int score = try_step(context, context.frames, step, depth, reduction, alpha, beta)
    return score - cost if abs(score) < DECISIVE else score


cdef inline void promote(Ranking* ranking, int index) noexcept nogil:
    cdef Line line = ranking.lines[index]
    while index and ranking.lines[index - 1].score < line.score:
        ranking.lines[index] = ranking.lines[index - 1]
        index -= 1
    ranking.lines[index] = line


cdef inline void record(Context* context, Line* line, Step step, int score) noexcept nogil:
    if line.steps[0] != step or line.score != score:
        line.forced = line.proven = False
    line.score = score
    extend_line(line, step, &context.frames[1].line)


cdef inline bint deepen(Context* context, Line* line, int depth) noexcept nogil:
    """Score a line's step anew, expecting much the same. False if the budget ran out."""
    cdef int margin = context.tuning.aspiration if depth > 2 * TURN else 2 * INFINITE
    cdef int score = line.score, alpha, beta
    while not line.proven:
        alpha, beta = max(score - margin, -INFINITE), min(score + margin, INFINITE)
        score = try_at_root(context, line.steps[0], depth, FIRST_STEP, alpha, beta)
        if context.meter.spent:
            return False
        if alpha < score < beta:
            if not (line.forced and line.score > max(score, 0)):  # a verified win stands
                record(context, line, line.steps[0], score)
            break
        margin *= 3
    return True


cdef inline bint make_pass(Context* context, Ranking* ranking, int depth) noexcept nogil:
    """Search the ranked steps again, then let the others challenge the last of them."""
    cdef Frame* root = context.frames
    cdef Line* last = &ranking.lines[ranking.wanted - 1]
    cdef int width = ROOT_BREADTH * width_at(context, root, depth) + ranking.wanted
    cdef int index, score, reduction, tried = 0
    cdef Candidate candidate
    cdef char[STEP_CODES] ranked
    memset(ranked, False, sizeof(ranked))
    for index in range(ranking.wanted):
        if not deepen(context, &ranking.lines[index], depth):
            return False
        ranked[ranking.lines[index].steps[0]] = True
        promote(ranking, index)
    if ranking.extra.length:
        if ranked[ranking.extra.steps[0]]:
            ranking.extra = last[0]
        elif not deepen(context, &ranking.extra, depth):
            return False
        elif ranking.extra.score > last.score:
            last[0] = ranking.extra
            last.forced = last.proven = False  # of the best line, they say more
        ranked[ranking.extra.steps[0]] = True

    list_candidates(context, root, width)
    for _ in range(root.candidates.count):
        candidate = take_best(&root.candidates)
        if ranked[step_of(candidate)]:
            continue
        if is_surplus(candidate, tried, width):
            break
        reduction = 0 if is_forcing(candidate) else reduction_at(context, root, depth, tried, 0)
        tried += 1
        score = try_at_root(context, step_of(candidate), depth, reduction, last.score, INFINITE)
        if context.meter.spent:
            return False
        if score > last.score:
            record(context, last, step_of(candidate), score)
            promote(ranking, ranking.wanted - 1)
    return True


cdef inline bint is_settled(Context* context, Ranking* ranking) noexcept nogil:
    """Verify the wins and losses found so far, and say whether they leave anything to learn."""
    cdef int index
    cdef bint settled = True
    cdef Line* line
    for index in range(ranking.wanted):
        line = &ranking.lines[index]
        verify(context, line, ranking.wanted == 1)
        settled &= line.proven or (
            line.forced and ranking.turns >= WIN - abs(line.score) + TURNS_PAST_WIN
        )
    if ranking.extra.length:
        if ranking.extra.steps[0] == ranking.lines[0].steps[0]:
            ranking.extra = ranking.lines[0]
        verify(context, &ranking.extra, False)
        settled &= ranking.extra.forced
    return settled


cdef inline void rank_steps(Context* context, Ranking* ranking, Step extra) noexcept nogil:
    """Fill in `ranking` for an unfinished game. `extra` is NO_STEP, or a legal step to compare
    with the one best.
    """
    cdef Step[MAX_STEPS] steps
    cdef int index, legal = list_steps(context.tables, &context.frames[0].position, steps)
    cdef Line best_before, extra_before
    cdef int max_turns = context.tuning.max_turns
    if legal == 1:
        max_turns = min(max_turns, TURNS_FOR_ONLY_STEP)
    ranking.wanted, ranking.turns, ranking.extra.length = min(ranking.wanted, legal), 0, 0
    make_survey(context.tables, &context.frames[0].position, &context.frames[0].survey)
    rank_at_a_glance(context, ranking)
    if extra != NO_STEP:
        ranking.extra = glance_at(context, extra)
    while ranking.turns < max_turns:
        best_before, extra_before = ranking.lines[0], ranking.extra
        if not make_pass(context, ranking, (ranking.turns + 1) * TURN):
            if extra != NO_STEP:  # two scores can be compared only at one depth
                ranking.lines[0], ranking.extra = best_before, extra_before
            break
        ranking.turns += 1
        if is_settled(context, ranking):
            break
    for index in range(ranking.wanted):
        promote(ranking, index)
