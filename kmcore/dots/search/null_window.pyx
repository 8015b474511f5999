"""Null-window alpha-beta to the end of the game: can the player to move take `target` boxes?

The boxes still to be won depend only on the free edges. So neither the score nor the side to
move is part of a position, and many more lines transpose.
"""

from libc.string cimport memset

from kmcore.bits cimport bit, lsb64, popcount
from kmcore.budget cimport spend_node
from kmcore.dots.rules.bitboard cimport boxes_beside, sides_of, valences_of
from kmcore.dots.rules.chains cimport Chain
from kmcore.dots.rules.symmetry cimport canonical_form, find_symmetries
from kmcore.dots.search.movegen cimport NO_STEP, Move, generate_moves
from kmcore.dots.search.quiescence cimport forced_capture, resolve_captures
from kmcore.dots.search.tt cimport Bounds, fibonacci_hash, tt_prefetch, tt_probe, tt_store

cdef enum:
    MAX_CANONICAL_EDGES = 9  # with more edges drawn, symmetric transpositions are too rare to pay
    COLS_SHIFT = 61

    # Move ordering. Moves that use up joints give smaller subtrees, and inner edges do so soonest.
    HISTORY_MAX = 512  # the limit for a move that always cuts off; minus it for one that never does
    HISTORY_DECAY = 32
    JOINT_PENALTY = 60
    BORDER_PENALTY = 300
    SACRIFICE_PENALTY = 200


cdef struct ScoredMove:
    const Move* move
    int priority


cdef void init_solver(Solver* solver, Grid grid, Buckets table, Meter* meter) noexcept nogil:
    solver.grid = grid
    solver.symmetries = find_symmetries(&grid)
    solver.table = table
    solver.meter = meter
    solver.size_tag = (grid.edges + 1) | (<uint64_t>grid.cols) << COLS_SHIFT
    memset(solver.history, 0, sizeof(solver.history))


cdef bint search_root(Solver* solver, Edges free, int target) noexcept nogil:
    """Whether the mover can take `target` boxes. The position need not be quiet."""
    cdef Move move = resolve_captures(&solver.grid, free)
    return search_reply(solver, &move, open_boxes(solver, free), target, 0)


cdef int step_reaching(Solver* solver, Edges free, int target) noexcept nogil:
    """A step by which the mover takes `target` boxes, given that there is one."""
    cdef Chain reserved
    cdef Edges capture = forced_capture(&solver.grid, free, &reserved)
    if capture:
        return lsb64(capture)
    if not reserved.boxes:
        return find_cutoff(solver, free, open_boxes(solver, free), target, 0)
    # Take all, or double-deal.
    cdef Edges captures = sides_of(&solver.grid, valences_of(&solver.grid, free).capturable) & free
    cdef bint take_all = search_root(
        solver, free ^ reserved.edges, target - popcount(reserved.boxes)
    )
    return lsb64(captures if take_all else reserved.edges ^ captures)


cdef inline int open_boxes(const Solver* solver, Edges free) noexcept nogil:
    return popcount(boxes_beside(&solver.grid, free))


cdef inline uint64_t key_of(const Solver* solver, Edges free) noexcept nogil:
    cdef Edges drawn = solver.grid.edges ^ free
    if popcount(drawn) <= MAX_CANONICAL_EDGES:
        drawn = canonical_form(&solver.symmetries, drawn)
    return fibonacci_hash(drawn | solver.size_tag)


cdef inline bint search_reply(
    Solver* solver, const Move* move, int boxes, int target, int side
) noexcept nogil:
    """Whether the player who answers `move` can take `target` of the `boxes` that are open."""
    cdef int child_boxes = boxes - move.sacrificed
    # Take all, and move in the child.
    if search(solver, move.child, child_boxes, target - move.sacrificed, side):
        return True
    # Or keep control by double-dealing: the opponent then moves in the child.
    cdef int child_target = target - (move.sacrificed - move.control_cost)
    return move.control_cost and not search(
        solver, move.child, child_boxes, child_boxes - child_target + 1, 1 - side
    )


cdef bint search(Solver* solver, Edges free, int boxes, int target, int side) noexcept nogil:
    """Whether the mover in a quiet position can take `target` of the `boxes` that are open."""
    if target <= 0 or target > boxes:
        return target <= 0
    if spend_node(solver.meter):
        return False
    cdef uint64_t key = key_of(solver, free)
    cdef Bounds bounds = tt_probe(solver.table, key)
    if bounds.mover >= target or bounds.opponent > boxes - target:
        return bounds.mover >= target

    cdef bint fails_high = find_cutoff(solver, free, boxes, target, side) != NO_STEP
    if solver.meter.spent:  # an aborted search stores nothing, so the table holds only proofs
        return False
    if fails_high:
        bounds.mover = target
    else:
        bounds.opponent = boxes - target + 1
    tt_store(solver.table, key, bounds, popcount(free))
    return fails_high


cdef int find_cutoff(Solver* solver, Edges free, int boxes, int target, int side) noexcept nogil:
    """The step of a move that reaches `target`, or NO_STEP."""
    cdef Move[MAX_EDGES] moves
    cdef uint64_t[MAX_EDGES] keys
    cdef ScoredMove[MAX_EDGES] candidates
    cdef const Move* move
    cdef Bounds child
    cdef int index, child_boxes, cost, undecided = 0

    # 1. Move generation and prefetch. A loony move lets the opponent pick the better side of the
    #    child, so it never takes more than half of the boxes.
    cdef int count = generate_moves(&solver.grid, free, 2 * target <= boxes, moves)
    for index in range(count):
        keys[index] = key_of(solver, moves[index].child)
        tt_prefetch(solver.table, keys[index])

    # 2. Enhanced transposition cutoffs: probe every child before searching any. The same bounds
    #    prune the moves that can't reach the target.
    for index in range(count):
        move = &moves[index]
        child_boxes, cost = boxes - move.sacrificed, move.control_cost
        child = tt_probe(solver.table, keys[index])
        if child.opponent >= target and (not cost or child.mover + cost >= target):
            return move.edge
        if child_boxes - child.mover < target:
            continue
        if cost and min(child_boxes - child.opponent, child_boxes - target) + cost < target:
            continue
        candidates[undecided] = ScoredMove(move, priority_of(solver, move, side))
        undecided += 1

    # 3. Search the others, best first, until one cuts off.
    for index in range(undecided):
        pick_best(candidates + index, undecided - index)
        move = candidates[index].move
        if not search_reply(solver, move, boxes, boxes - target + 1, 1 - side):
            update_history(solver, candidates, index, side)
            return move.edge
    return NO_STEP


cdef inline int priority_of(const Solver* solver, const Move* move, int side) noexcept nogil:
    return (
        solver.history[side][move.sacrificed > 0][move.edge]
        - JOINT_PENALTY * popcount(valences_of(&solver.grid, move.child).joints)
        - BORDER_PENALTY * (solver.grid.border & bit(move.edge) != 0)
        - SACRIFICE_PENALTY * (move.sacrificed > 0)
    )


cdef inline void pick_best(ScoredMove* candidates, int count) noexcept nogil:
    """One pass of a selection sort: after a cutoff, the rest need no order."""
    cdef int index, best = 0, priority = candidates[0].priority
    for index in range(1, count):
        if candidates[index].priority > priority:
            best, priority = index, candidates[index].priority
    candidates[0], candidates[best] = candidates[best], candidates[0]


cdef inline void update_history(
    Solver* solver, const ScoredMove* tried, int cutoff, int side
) noexcept nogil:
    """History heuristic, as a moving average: a bonus for the cutoff, a malus for those before."""
    cdef int index
    cdef int* entry
    for index in range(cutoff + 1):
        entry = &solver.history[side][tried[index].move.sacrificed > 0][tried[index].move.edge]
        entry[0] += ((HISTORY_MAX if index == cutoff else -HISTORY_MAX) - entry[0]) // HISTORY_DECAY
