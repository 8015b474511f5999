"""Selectivity: futility pruning, late move pruning, late move reductions and extensions.

Most of it is switched off near a KO, where a few quiet steps can end the game.
"""

from libc.math cimport log
from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from kmcore.morris.eval.cache cimport THEY_THREATEN_SQUARE, EvalEntry
from kmcore.morris.eval.evaluate cimport MAX_EVAL, damped
from kmcore.morris.eval.threats cimport forcing_targets, ko_danger
from kmcore.morris.ordering.movelist cimport ScoredStep, is_forcing
from kmcore.morris.ordering.movepick cimport FULL_WIDTH
from kmcore.morris.rules.bitboard cimport WIDE, contains
from kmcore.morris.rules.step cimport Step, target_of
from kmcore.morris.search.task cimport Params
from kmcore.morris.search.units cimport DECISIVE, MAX_TURNS, ONE_TURN
from kmcore.morris.search.worker cimport MAX_LMR_MOVE_COUNT, Stack, Worker, cached_eval

cdef enum:
    KO_DANGER_WIDTH = 60  # more than a sliding side ever has use for
    LMR_POLICY_SHIFT = 7
    LMR_EVAL_SHIFT = 10

cdef enum Futility:
    NOT_FUTILE
    LIKELY_FAIL_HIGH
    LIKELY_FAIL_LOW


cdef inline bint may_prune(const Worker* worker, const Stack* ss, int beta) noexcept nogil:
    """Whether ProbCut and `eval_reduction` are on, and the evaluation compares with the window."""
    if not (worker.params.probcut_margin or worker.params.lmr_eval):
        return False
    return not (ss.pos.captures_owed or abs(beta) > MAX_EVAL or ko_danger(worker.tables, &ss.pos))


cdef inline Futility futility_of(
    Worker* worker, Stack* ss, uint64_t key, int depth, int beta, int* static_eval
) noexcept nogil:
    """Whether the static evaluation is too far from a null window for `depth` to change it."""
    cdef const Params* params = &worker.params
    if depth > params.futility_turns * ONE_TURN or ss.pos.captures_owed or beta <= -DECISIVE:
        return NOT_FUTILE
    cdef EvalEntry entry = cached_eval(worker, ss, key)
    if WIDE and entry.flags & THEY_THREATEN_SQUARE or ko_danger(worker.tables, &ss.pos):
        return NOT_FUTILE
    static_eval[0] = damped(entry.raw_eval, &ss.pos)
    if (static_eval[0] - beta) * ONE_TURN >= params.rfp_margin * depth:
        return LIKELY_FAIL_HIGH
    if beta <= DECISIVE and (beta - static_eval[0]) * ONE_TURN > params.fp_margin * depth:
        return LIKELY_FAIL_LOW
    return NOT_FUTILE


cdef inline int lmp_width(const Worker* worker, const Stack* ss, int depth) noexcept nogil:
    """Late move pruning: how many captures, or quiet steps, to search at that depth."""
    cdef const Params* params = &worker.params
    cdef int owed = ss.pos.captures_owed
    if not params.lmp:
        return FULL_WIDTH
    if owed:
        # Several captures transpose into each other, so each needs fewer choices.
        return 1 + (params.lmp_captures * (depth + ONE_TURN)) // (ONE_TURN * ONE_TURN * owed)
    if ko_danger(worker.tables, &ss.pos):
        return KO_DANGER_WIDTH
    cdef int growth = params.lmp_growth * depth * depth // (ONE_TURN * ONE_TURN * ONE_TURN)
    cdef int width = params.lmp_base + growth
    if ss.ply and forcing_targets(&ss.threats):
        return min(width, 1 + width * params.lmp_forcing_percent // 100)
    return width


cdef inline int root_width(const Worker* worker, int depth) noexcept nogil:
    return worker.params.lmp_root_factor * lmp_width(worker, worker.stack, depth)


cdef inline int eval_reduction(const Worker* worker, int lead) noexcept nogil:
    """For a node whose static evaluation is `lead` above its null window, or below it."""
    return min(<int>ONE_TURN, abs(lead) * worker.params.lmr_eval >> LMR_EVAL_SHIFT)


cdef inline void init_reductions(Worker* worker) noexcept nogil:
    cdef double[MAX_TURNS + 1] logs
    cdef int turns, move_count, scale
    for turns in range(MAX_TURNS + 1):
        logs[turns] = log(turns + 1)
    for turns in range(MAX_TURNS + 1):
        scale = <int>(logs[turns] * worker.params.lmr_scale * ONE_TURN)
        for move_count in range(MAX_LMR_MOVE_COUNT + 1):
            worker.reductions[turns][move_count] = <int>(logs[move_count] * scale) // 100


cdef inline int late_move_reduction(
    const Worker* worker, const Stack* ss, int depth, int move_count, int score_gap
) noexcept nogil:
    """For a step whose ordering score is `score_gap` below that of the first quiet one."""
    if ko_danger(worker.tables, &ss.pos):
        return 0
    cdef int base = worker.reductions[depth // <unsigned>ONE_TURN][
        min(move_count, MAX_LMR_MOVE_COUNT)
    ]
    return base + (score_gap * worker.params.lmr_policy >> LMR_POLICY_SHIFT)


cdef inline int root_reduction(
    const Worker* worker, ScoredStep scored, int depth, int move_count
) noexcept nogil:
    if is_forcing(scored):
        return 0
    return late_move_reduction(worker, worker.stack, depth, move_count, 0)


cdef inline int depth_cost(const Worker* worker, const Stack* ss, Step step) noexcept nogil:
    """The depth that the step just made uses up: none while its turn goes on, and only a fraction
    for a block, which extends chains of threats as a check extension does.
    """
    if ss[1].pos.captures_owed:
        return 0
    if contains(ss.threats.them.mills, target_of(step)):
        return worker.params.block_depth
    return ONE_TURN
