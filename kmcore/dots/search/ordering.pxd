"""Move ordering for the exact search. Its aim is a small proof, as much as an early cutoff."""

from kmcore.dots.rules.bitboard cimport (
    Edges, Grid, Valences, boxes_beside, edges_between, safe_edges, sides_of, valences_of
)
from kmcore.dots.rules.bitset cimport bit, popcount
from kmcore.dots.search.movegen cimport Move
from kmcore.dots.search.solver cimport Solver

cdef enum:
    # Tuned by SPSA, on the logarithm of a proof's nodes. These count what the move leaves.
    REPLY_PENALTY = 125
    JOINT_PENALTY = 270
    UNTOUCHED_BOX_PENALTY = 180
    LINK_BESIDE_JOINT_PENALTY = 50
    INNER_JOINT_EDGE_PENALTY = 60
    BORDER_JOINT_EDGE_BONUS = 75
    # And these the move itself.
    BORDER_PENALTY = 265
    SACRIFICE_PENALTY = 210
    SACRIFICED_BOX_PENALTY = 225
    HISTORY_BONUS = 150  # the limit for a move that always cuts off
    HISTORY_MALUS = 1900
    HISTORY_DECAY_SHIFT = 5


cdef struct ScoredMove:
    const Move* move
    int priority


cdef inline void score_moves(
    const Solver* solver, ScoredMove* candidates, int count, int side
) noexcept nogil:
    cdef int index
    cdef const Move* move
    for index in range(count):
        move = candidates[index].move
        candidates[index].priority = (
            solver.history[side][move.sacrificed > 0][move.edge]
            - BORDER_PENALTY * (solver.grid.border & bit(move.edge) != 0)
            - SACRIFICE_PENALTY * (move.sacrificed > 0)
            - SACRIFICED_BOX_PENALTY * move.sacrificed
            - complexity(&solver.grid, move.child)
        )


cdef inline int complexity(const Grid* grid, Edges free) noexcept nogil:
    """Fastest-first: the fewer replies and joints a move leaves, the smaller its subtree."""
    cdef Valences valences = valences_of(grid, free)
    cdef Edges between_links = edges_between(grid, valences.links) & free
    cdef Edges in_long_chains = sides_of(grid, valences_of(grid, between_links).links)
    cdef Edges at_joints = sides_of(grid, valences.joints) & free
    cdef int replies = (
        popcount(safe_edges(grid, free, valences) | between_links & ~in_long_chains)
        + popcount(valences.links & ~boxes_beside(grid, between_links))
    )
    return (
        REPLY_PENALTY * replies
        + JOINT_PENALTY * popcount(valences.joints)
        + UNTOUCHED_BOX_PENALTY * popcount(grid.boxes & ~boxes_beside(grid, grid.edges ^ free))
        + LINK_BESIDE_JOINT_PENALTY * popcount(valences.links & boxes_beside(grid, at_joints))
        + INNER_JOINT_EDGE_PENALTY * popcount(at_joints & ~grid.border)
        - BORDER_JOINT_EDGE_BONUS * popcount(at_joints & grid.border)
    )


cdef inline const Move* pick_best(ScoredMove* candidates, int count) noexcept nogil:
    """One pass of a selection sort: after a cutoff, the rest need no order."""
    cdef int index, best = 0, priority = candidates[0].priority
    for index in range(1, count):
        if candidates[index].priority > priority:
            best, priority = index, candidates[index].priority
    candidates[0], candidates[best] = candidates[best], candidates[0]
    return candidates[0].move


cdef inline void update_history(
    Solver* solver, const ScoredMove* tried, int cutoff, int side
) noexcept nogil:
    """History heuristic, as a moving average: a bonus for the cutoff, a malus for those before."""
    cdef int index, limit
    cdef int* entry
    for index in range(cutoff + 1):
        entry = &solver.history[side][tried[index].move.sacrificed > 0][tried[index].move.edge]
        limit = HISTORY_BONUS if index == cutoff else -HISTORY_MALUS
        entry[0] += limit - entry[0] >> HISTORY_DECAY_SHIFT
