"""Move generation, with dominated moves pruned.

Both searches visit only quiet positions, in which no box is capturable. So a move is a step
together with the captures that it allows the opponent. After a safe edge or a hard-hearted
handout, the opponent takes what there is and moves in the child position. After a loony move,
which opens a long chain or a loop, they may instead keep control by double-dealing: decline the
last two or four boxes, and have the other player move in the child.
"""

from kmcore.dots.rules.bitboard cimport (
    Boxes, Edges, Grid, Valences, boxes_beside, edges_between, safe_edges, sides_of, valences_of
)
from kmcore.dots.rules.bitset cimport bit, lsb, pop_lsb, popcount
from kmcore.dots.rules.chains cimport Chain, is_loop, trace_chain

cdef enum:
    NO_STEP = -1
    CHAIN_CONTROL_COST = 2
    LOOP_CONTROL_COST = 4


cdef struct Move:
    Edges child  # the free edges once the sacrificed boxes are captured
    int sacrificed
    int control_cost  # the boxes that a double-deal gives back; 0 unless the move is loony
    int edge  # the step that begins the move


cdef inline float move_margin(const Move* move, float child_margin) noexcept nogil:
    """Negamax backup from the child's margin, with the opponent's option to double-deal."""
    cdef float if_all_taken = -move.sacrificed - child_margin
    if not move.control_cost:
        return if_all_taken
    return min(if_all_taken, 2 * move.control_cost - move.sacrificed + child_margin)


cdef inline int generate_moves(
    const Grid* grid, Edges free, bint with_loony, Move* moves
) noexcept nogil:
    """Write the moves of a quiet position to `moves`, and return their count."""
    cdef Valences valences = valences_of(grid, free)
    cdef Edges between_links = edges_between(grid, valences.links) & free
    cdef Boxes inner_links = valences_of(grid, between_links).links
    cdef Edges in_long_chains = between_links & sides_of(grid, inner_links)
    cdef Boxes singles = valences.links & ~boxes_beside(grid, between_links)
    cdef int count = generate_safe_moves(grid, free, valences, moves)
    count += generate_single_sacrifices(grid, free, singles, moves + count)
    count += generate_handouts(grid, free, between_links ^ in_long_chains, moves + count)
    if with_loony:
        count += generate_loony_moves(grid, free, valences, in_long_chains, moves + count)
    return count


cdef inline int generate_safe_moves(
    const Grid* grid, Edges free, Valences valences, Move* moves
) noexcept nogil:
    """A corner box's border edges are equivalent, so only one of them is generated."""
    cdef Edges safe = safe_edges(grid, free, valences), outer
    cdef Boxes corners = grid.corners & valences.joints
    cdef int count = 0, edge
    while corners:
        outer = sides_of(grid, bit(pop_lsb(&corners))) & grid.border & free
        safe &= ~(outer & (outer - 1))
    while safe:
        edge = pop_lsb(&safe)
        moves[count] = Move(free ^ bit(edge), 0, 0, edge)
        count += 1
    return count


cdef inline int generate_single_sacrifices(
    const Grid* grid, Edges free, Boxes singles, Move* moves
) noexcept nogil:
    """One move for each chain of one box: either side leads to the same child."""
    cdef int count = 0
    cdef Edges sides
    while singles:
        sides = sides_of(grid, bit(pop_lsb(&singles))) & free
        moves[count] = Move(free ^ sides, 1, 0, lsb(sides))
        count += 1
    return count


cdef inline int generate_handouts(
    const Grid* grid, Edges free, Edges middles, Move* moves
) noexcept nogil:
    """Hard-hearted handouts: a chain of two, opened in the middle, can't be declined.

    The half-hearted handout is dominated, since it only adds the option to double-deal.
    """
    cdef int count = 0, edge
    while middles:
        edge = pop_lsb(&middles)
        moves[count] = Move(free & ~sides_of(grid, boxes_beside(grid, bit(edge))), 2, 0, edge)
        count += 1
    return count


cdef inline int generate_loony_moves(
    const Grid* grid, Edges free, Valences valences, Edges unvisited, Move* moves
) noexcept nogil:
    """One move for each long chain or loop.

    Of the independent ones, which touch no joint, the shortest chain dominates the other chains,
    and the shortest loop the other loops.
    """
    cdef int[2] independent_at = [-1, -1]  # the index in `moves` of that chain, and of that loop
    cdef int count = 0
    cdef int* shortest_at
    cdef Chain chain
    cdef Move move
    while unvisited:
        chain = trace_chain(grid, free, valences.links, bit(lsb(unvisited)))
        unvisited &= ~chain.edges
        move = loony_move(grid, free, chain)
        if not boxes_beside(grid, chain.edges) & valences.joints:
            shortest_at = &independent_at[is_loop(chain)]
            if shortest_at[0] >= 0:
                if move.sacrificed < moves[shortest_at[0]].sacrificed:
                    moves[shortest_at[0]] = move
                continue
            shortest_at[0] = count
        moves[count] = move
        count += 1
    return count


cdef inline Move loony_move(const Grid* grid, Edges free, Chain chain) noexcept nogil:
    cdef Move move = Move(free ^ chain.edges, popcount(chain.boxes), 0, lsb(chain.edges))
    move.control_cost = LOOP_CONTROL_COST if is_loop(chain) else CHAIN_CONTROL_COST
    cdef Valences after = valences_of(grid, move.child)
    cdef Edges tail = sides_of(grid, after.capturable) & move.child
    if tail:
        # Both ends met at one joint, which is captured too, and so is the chain behind it.
        chain = trace_chain(grid, move.child, after.capturable | after.links, tail)
        move.child ^= chain.edges
        move.sacrificed += popcount(chain.boxes)
    return move
