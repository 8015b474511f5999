"""Monte Carlo graph search over quiet positions, with the network in place of rollouts.

Transpositions share a node. A node's margin is the mean of its evaluation and of its branches'
margins, weighted by their visits, so it does not swing with the side that moved last as a
fixed-depth minimax does. Whatever the exact search has proven bounds it.
"""

from libc.math cimport sqrtf

from kmcore.dots.rules.bitboard cimport Edges, Grid, boxes_beside
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, popcount
from kmcore.dots.search.base_kernel cimport BaseKernel
from kmcore.dots.search.movegen cimport Move, generate_moves, move_margin
from kmcore.dots.search.node_pool cimport MAX_BRANCHES, Branch, Node, Pool, add_node, find_node
from kmcore.dots.search.quiescence cimport resolve_captures
from kmcore.dots.search.tt cimport Bounds

cdef enum:
    EXPLORATION = 2  # boxes


cdef struct Tree:
    Grid grid
    Pool pool


cdef inline float exploration_scale(int visits) noexcept nogil:
    """Of the polynomial upper confidence bound, in boxes. Square roots round alike everywhere."""
    return EXPLORATION * sqrtf(sqrtf(visits))


cdef inline float upper_confidence(float margin, int visits, float scale) noexcept nogil:
    return margin + scale / sqrtf(visits + 1)


cdef inline void expand(Node* node, const Grid* grid, BaseKernel kernel) noexcept nogil:
    cdef Edges free = node.free
    cdef Bounds bounds = kernel.known_bounds(free)
    cdef int boxes = popcount(boxes_beside(grid, free))
    node.least, node.most = 2 * bounds.mover - boxes, boxes - 2 * bounds.opponent
    node.margin = node.least
    if node.least == node.most:
        return
    cdef float[MAX_EDGES] by_edge
    cdef Move[MAX_EDGES] moves
    node.margin = node.evaluation = within_bounds(node, kernel.evaluate(free, by_edge))
    cdef int index
    for index in range(generate_moves(grid, free, True, moves)):
        keep_if_among_best(node, &moves[index], by_edge[moves[index].edge])


cdef inline void keep_if_among_best(Node* node, const Move* move, float margin) noexcept nogil:
    """One step of an insertion sort, which drops what falls off the end."""
    cdef int place = node.count
    node.count = min(place + 1, <int>MAX_BRANCHES)
    while place and node.branches[place - 1].margin < margin:
        if place < MAX_BRANCHES:
            node.branches[place] = node.branches[place - 1]
        place -= 1
    if place < MAX_BRANCHES:
        node.branches[place] = Branch(margin, 0, move.edge, move.sacrificed, move.control_cost)


cdef inline float within_bounds(const Node* node, float margin) noexcept nogil:
    return min(max(margin, <float>node.least), <float>node.most)


cdef inline float visit(Tree* tree, BaseKernel kernel, Node* node) noexcept nogil:
    """One playout: selection, expansion of at most one node, and backup. Gives the new margin."""
    node.visits += 1
    if not node.count:
        return node.margin
    cdef Branch* branch = select(node)
    cdef Edges child = node.free ^ bit(branch.edge)
    if branch.sacrificed:
        child = resolve_captures(&tree.grid, child).child
    cdef Move move = Move(child, branch.sacrificed, branch.control_cost, branch.edge)
    branch.visits += 1
    node.is_on_path = True
    branch.margin = move_margin(&move, follow(tree, kernel, child, branch.visits))
    node.is_on_path = False

    cdef float total = node.evaluation
    cdef int index
    for index in range(node.count):
        total += node.branches[index].visits * node.branches[index].margin
    node.margin = within_bounds(node, total / node.visits)
    return node.margin


cdef inline float follow(Tree* tree, BaseKernel kernel, Edges free, int visits) noexcept nogil:
    """A position's margin. One that has had `visits` already, by other paths, needs no more."""
    cdef Node* node = find_node(&tree.pool, free)
    if node == NULL:
        node = add_node(&tree.pool, free)
        expand(node, &tree.grid, kernel)
    elif node.visits < visits:
        return visit(tree, kernel, node)
    return node.margin


cdef inline Branch* select(Node* node) noexcept nogil:
    cdef float bound, highest = -MAX_EDGES, scale = exploration_scale(node.visits)
    cdef int index, best = 0
    for index in range(node.count):
        bound = upper_confidence(node.branches[index].margin, node.branches[index].visits, scale)
        if bound > highest:
            best, highest = index, bound
        if not node.branches[index].visits:  # they are sorted, so no later one has been visited
            break
    return &node.branches[best]
