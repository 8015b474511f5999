"""Early stopping: time management that ends a search once its best step is settled."""

from libc.math cimport sqrt
from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from kmcore.budget cimport note_timeout, read_clock
from kmcore.morris.ordering.movelist cimport ScoredStep, pick_best, step_of
from kmcore.morris.ordering.movepick cimport is_late_drop
from kmcore.morris.rules.step cimport NO_STEP, Step
from kmcore.morris.search.pruning cimport root_reduction, root_width
from kmcore.morris.search.pvs cimport search_step
from kmcore.morris.search.root_moves cimport generate_root_moves
from kmcore.morris.search.task cimport Params, RootMoves
from kmcore.morris.search.units cimport DECISIVE, ONE_TURN
from kmcore.morris.search.worker cimport Stack, Worker


cdef struct Stability:  # of the best step, from one iteration to the next
    double start_time
    int64_t start_nodes
    Step best_step
    double changed_at  # the share of the budget that was spent when it became the best
    bint has_rival  # it has been found not to be forced


cdef inline Stability start_stability(Worker* worker) noexcept nogil:
    return Stability(read_clock(worker.meter), worker.meter.nodes, NO_STEP, 0, False)


cdef inline bint is_settled(
    Worker* worker, const RootMoves* root_moves, Stability* stability
) noexcept nogil:
    """Call this after each iteration. The longer the step has been best, the sooner it is True."""
    cdef double of_time = _share_of_time(worker, stability)
    cdef double spent = max(of_time, _share_of_nodes(worker, stability))
    cdef int score = root_moves.lines[0].score
    if root_moves.lines[0].steps[0] != stability.best_step:
        stability.best_step, stability.changed_at = root_moves.lines[0].steps[0], spent
        stability.has_rival = False
    if not worker.params.early_stop or abs(score) >= DECISIVE:  # verification needs the time
        return False
    cdef bint is_deep = root_moves.completed_turns >= worker.params.settle_turns
    cdef double recency = stability.changed_at / spent if spent and is_deep else 1
    if 100 * spent >= _percent_needed(&worker.params, recency, score):
        if spent == of_time:  # with more time, it would have searched further
            note_timeout(worker.meter)
        return True
    if not is_deep or stability.has_rival or 100 * spent < worker.params.forced_percent:
        return False
    stability.has_rival = _has_rival(worker, root_moves, score - worker.params.forced_margin)
    return not stability.has_rival


cdef inline double _percent_needed(const Params* params, double recency, int score) noexcept nogil:
    """`recency` is 0 for a step that has always been the best, and 1 for a new one. The more
    one-sided the game, the less a better step could change its result.
    """
    cdef int stable = params.stable_percent, unstable = params.unstable_percent
    cdef double lead = <double>score / params.one_sided_score if params.one_sided_score else 0
    return (stable + (unstable - stable) * sqrt(recency)) / (1 + lead * lead)


cdef inline double _share_of_nodes(const Worker* worker, const Stability* stability) noexcept nogil:
    cdef double nodes = worker.meter.nodes - stability.start_nodes
    return nodes / max(1, worker.meter.node_limit - stability.start_nodes)


cdef inline double _share_of_time(Worker* worker, const Stability* stability) noexcept nogil:
    """The clock has no say in a repeatable search."""
    cdef double allowed = worker.meter.deadline - stability.start_time
    if worker.repeatable or allowed <= 0:
        return 0
    return (read_clock(worker.meter) - stability.start_time) / allowed


cdef inline bint _has_rival(Worker* worker, const RootMoves* root_moves, int floor) noexcept nogil:
    """An exclusion search, as for singular extensions: whether another step scores over `floor`."""
    cdef Stack* root = worker.stack
    cdef int depth = (root_moves.completed_turns - 1) * ONE_TURN, width = root_width(worker, depth)
    cdef int move_count, reduction, score
    cdef ScoredStep scored
    generate_root_moves(&root.picker, root_moves, width)
    for move_count in range(root.picker.moves.count):
        scored = pick_best(&root.picker.moves)
        if step_of(scored) == root_moves.lines[0].steps[0]:
            continue
        if is_late_drop(scored, move_count, width):
            break
        reduction = root_reduction(worker, scored, depth, move_count)
        score = search_step(worker, root, step_of(scored), depth, reduction, floor, floor + 1)
        if worker.meter.spent or score > floor:
            return True
    return False
