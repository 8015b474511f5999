"""Static evaluation of a quiet position: the long chain rule, applied by one playout.

Whoever runs out of safe edges must open the chains. The short ones change hands in turn; then the
player who is offered the first long chain has control, and keeps it by double-dealing for as long
as that pays. So the evaluation fills in the safe edges, and plays that endgame out.
"""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit, lsb64, popcount
from kmcore.dots.rules.bitboard cimport MAX_BOXES, safe_edges, valences_of
from kmcore.dots.search.movegen cimport Move, generate_moves, move_margin
from kmcore.dots.search.tt cimport fibonacci_hash

cdef enum:
    HALF_WEIGHT_EDGES = 2  # a playout through so many safe edges counts half


cdef int evaluate(const Grid* grid, Edges free) noexcept nogil:
    cdef Edges endgame = fill_safe_edges(grid, free)
    cdef int plies = popcount(free ^ endgame)
    cdef int margin = play_endgame(grid, endgame) * HALF_WEIGHT_EDGES // (HALF_WEIGHT_EDGES + plies)
    return -margin if plies % 2 else margin


cdef inline Edges fill_safe_edges(const Grid* grid, Edges free) noexcept nogil:
    """Draw pseudorandom safe edges until none is left, several at a time that share no box.

    The position is the seed, so it always gets the same evaluation.
    """
    cdef int stride = 2 * grid.cols + 1
    cdef Edges horizontals = grid.boxes | grid.boxes << stride, drawn
    cdef Edges safe = safe_edges(grid, free, valences_of(grid, free))
    cdef uint64_t random_bits = free
    cdef bint horizontal = False
    while safe:
        random_bits = fibonacci_hash(random_bits ^ random_bits >> 29)
        horizontal = not horizontal
        drawn = safe & random_bits & (horizontals if horizontal else ~horizontals)
        drawn &= ~(drawn << (stride if horizontal else 1))
        free ^= drawn or bit(lsb64(safe))
        safe = safe_edges(grid, free, valences_of(grid, free))
    return free


cdef int play_endgame(const Grid* grid, Edges free) noexcept nogil:
    """The margin when no edge is safe, if each player greedily makes the cheapest sacrifice."""
    if not free:
        return 0
    cdef Move[MAX_BOXES] moves
    cdef Move* cheapest = moves
    cdef int index
    # Short chains come first, singles before pairs, since a loony move gives up control.
    if not generate_moves(grid, free, False, moves):
        for index in range(1, generate_moves(grid, free, True, moves)):
            if net_sacrifice(&moves[index]) < net_sacrifice(cheapest):
                cheapest = &moves[index]
    return move_margin(cheapest, play_endgame(grid, cheapest.child), BOX)


cdef inline int net_sacrifice(const Move* move) noexcept nogil:
    """The boxes that an opponent who keeps control takes."""
    return move.sacrificed - move.control_cost
