"""Null-window alpha-beta to the end of the game: can the player to move take `target` boxes?

The boxes still to be won depend only on the free edges. So neither the score nor the side to
move is part of a position, and many more lines transpose.

The search is fail-soft. A result of `target` or more is a lower bound on the mover's boxes, and
any other an upper bound.
"""

from libc.stdint cimport int64_t

from kmcore.bits cimport bit_length
from kmcore.budget cimport spend_node
from kmcore.dots.rules.bitboard cimport Edges, boxes_beside, sides_of, valences_of
from kmcore.dots.rules.bitset cimport MAX_EDGES, Bitset, lsb, popcount
from kmcore.dots.rules.chains cimport Chain
from kmcore.dots.search.endgame cimport simple_endgame_margin
from kmcore.dots.search.movegen cimport NO_STEP, Move, generate_moves
from kmcore.dots.search.ordering cimport ScoredMove, pick_best, score_moves, update_history
from kmcore.dots.search.quiescence cimport forced_capture, resolve_captures
from kmcore.dots.search.solver cimport Solver, key_of
from kmcore.dots.search.tt cimport Bounds, tt_prefetch, tt_probe, tt_store


cdef inline bint search_root(Solver* solver, Edges free, int target) noexcept nogil:
    """Whether the mover can take `target` boxes. The position need not be quiet."""
    cdef Move move = resolve_captures(&solver.grid, free)
    cdef int boxes = open_boxes(solver, free)
    return search_move(solver, &move, boxes, boxes - target + 1, 1) <= boxes - target


cdef inline int step_reaching(Solver* solver, Edges free, int target) noexcept nogil:
    """A step by which the mover takes `target` boxes, given that there is one."""
    cdef Chain reserved
    cdef Edges capture = forced_capture(&solver.grid, free, &reserved)
    cdef int step = NO_STEP
    if capture:
        return lsb(capture)
    if not reserved.boxes:
        search_moves(solver, free, open_boxes(solver, free), target, 0, &step)
        return step
    # Take all, or double-deal.
    cdef Edges captures = sides_of(&solver.grid, valences_of(&solver.grid, free).capturable) & free
    cdef bint take_all = search_root(
        solver, free ^ reserved.edges, target - popcount(reserved.boxes)
    )
    return lsb(captures if take_all else reserved.edges ^ captures)


cdef inline Bounds known_bounds(const Solver* solver, Edges free) noexcept nogil:
    if valences_of(&solver.grid, free).joints:
        return tt_probe(solver.table, key_of(solver, free))
    cdef int boxes = open_boxes(solver, free)
    cdef int value = (boxes + simple_endgame_margin(&solver.grid, free)) // 2
    return Bounds(value, boxes - value)


cdef inline int open_boxes(const Solver* solver, Edges free) noexcept nogil:
    return popcount(boxes_beside(&solver.grid, free))


cdef inline int loony_limit(const Move* move, int boxes) noexcept nogil:
    """The opponent picks the better side of the child, so the mover gets at most the mean."""
    return boxes - move.sacrificed + move.control_cost >> 1


cdef inline int search_move(
    Solver* solver, const Move* move, int boxes, int target, int side
) noexcept nogil:
    """A bound on what the player who makes `move` takes of the `boxes` that are open."""
    cdef int left = boxes - move.sacrificed, cost = move.control_cost
    if cost and loony_limit(move, boxes) < target:
        return loony_limit(move, boxes)
    # The opponent takes all, and moves in the child.
    cdef int value = left - search(solver, move.child, left, left - target + 1, 1 - side)
    if value < target or not cost:
        return value
    # Or they keep control by double-dealing.
    return min(value, cost + search(solver, move.child, left, target - cost, side))


cdef inline int search(Solver* solver, Edges free, int boxes, int target, int side) noexcept nogil:
    """A bound on what the mover in a quiet position takes of the `boxes` that are open."""
    if target <= 0 or target > boxes:
        return 0 if target <= 0 else boxes
    if spend_node(solver.meter):
        return 0
    if not valences_of(&solver.grid, free).joints:
        return (boxes + simple_endgame_margin(&solver.grid, free)) // 2
    cdef Bitset key = key_of(solver, free)
    cdef Bounds bounds = tt_probe(solver.table, key)
    if bounds.mover >= target:
        return bounds.mover
    if boxes - bounds.opponent < target:
        return boxes - bounds.opponent

    cdef int64_t nodes_before = solver.meter.nodes
    cdef int step, value = search_moves(solver, free, boxes, target, side, &step)
    if solver.meter.spent:  # an aborted search stores nothing, so the table holds only proofs
        return 0
    if value >= target:
        bounds.mover = value
    else:
        bounds.opponent = boxes - value
    tt_store(solver.table, key, bounds, bit_length(solver.meter.nodes - nodes_before + 1))
    return value


cdef inline int search_moves(
    Solver* solver, Edges free, int boxes, int target, int side, int* step
) noexcept nogil:
    """As `search`, without the table. If a move reaches `target`, `step` is set to its edge."""
    cdef Move[MAX_EDGES] moves
    cdef Bitset[MAX_EDGES] keys
    cdef ScoredMove[MAX_EDGES] candidates
    cdef const Move* move
    cdef Bounds child
    cdef int index, left, cost, least, most, value, undecided = 0

    # 1. Move generation and prefetch. A loony move never takes more than half of the boxes.
    cdef bint with_loony = 2 * target <= boxes
    cdef int best = 0 if with_loony else boxes // 2
    cdef int count = generate_moves(&solver.grid, free, with_loony, moves)
    for index in range(count):
        keys[index] = key_of(solver, moves[index].child)
        tt_prefetch(solver.table, keys[index])

    # 2. Enhanced transposition cutoffs: probe every child before searching any. The same bounds
    #    prune the moves that can't reach the target, without a branch to mispredict.
    for index in range(count):
        move = &moves[index]
        left, cost = boxes - move.sacrificed, move.control_cost
        child = tt_probe(solver.table, keys[index])
        least, most = child.opponent, left - child.mover
        if cost:
            least = min(least, cost + child.mover)
            most = min(most, cost + left - child.opponent, loony_limit(move, boxes))
        if least >= target:
            step[0] = move.edge
            return least
        candidates[undecided] = ScoredMove(move, 0)
        undecided += most >= target
        best = max(best, most & -(most < target))

    # 3. Search the others, best first, until one cuts off.
    if undecided > 1:
        score_moves(solver, candidates, undecided, side)
    for index in range(undecided):
        move = pick_best(candidates + index, undecided - index)
        value = search_move(solver, move, boxes, target, side)
        if value >= target:
            update_history(solver, candidates, index, side)
            step[0] = move.edge
            return value
        best = max(best, value)
    return best
