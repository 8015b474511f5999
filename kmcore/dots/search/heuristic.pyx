"""The root of the heuristic search, for when no proof fits the budget.

Its moves are single steps, and its position need not be quiet. Margins are over the open boxes.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.limits cimport INT_MAX
from libc.math cimport sqrtf

from kmcore.budget cimport Meter, spend_node
from kmcore.dots.rules.bitboard cimport MAX_BOXES, Edges, boxes_closed_by
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, lsb, popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.rules.chains cimport Chain
from kmcore.dots.search.base_kernel cimport BaseKernel
from kmcore.dots.search.mcts cimport EXPLORATION, Tree, exploration_scale, follow, upper_confidence
from kmcore.dots.search.movegen cimport Move, move_margin
from kmcore.dots.search.node_pool cimport MAX_NODES, Branch, Node, find_node
from kmcore.dots.search.quiescence cimport forced_capture, resolve_captures
from kmcore.dots.search.step_list cimport StepList, as_list, read_step, read_steps

cdef enum:
    PLAYOUTS_PER_NODE = 4  # a graph that grows more slowly than this has nothing left to learn
    MIN_PLAYOUTS = 1000


cdef struct RootStep:
    int captured  # if any, the same player moves again
    Move move  # what the next player to move must answer
    float margin
    float least  # the proven bounds on the margin
    float most
    int visits


cdef class HeuristicSearch:
    """Ranks the steps of a board, as it stood when this was made. Each call builds on the last."""

    cdef BaseKernel kernel
    cdef Meter* meter
    cdef Edges free
    cdef Tree tree
    cdef RootStep[MAX_EDGES] root  # by edge
    cdef int playouts

    def __cinit__(self, Board board not None, BaseKernel kernel not None):
        self.kernel, self.meter = kernel, &kernel.budget.meter
        self.tree.grid, self.free = board.grid, board.position.free
        self.tree.pool.nodes = <Node*>PyMem_RawMalloc(sizeof(Node) * MAX_NODES)
        if self.tree.pool.nodes == NULL:
            raise MemoryError("no room for a search tree")
        self.estimate_steps()

    def __dealloc__(self):
        PyMem_RawFree(self.tree.pool.nodes)

    def restrict(self, int step, int least, int most):
        """Keep a step's margin within proven bounds."""
        cdef RootStep* root = &self.root[read_step(self.free, step)]
        root.least, root.most = least, most
        root.margin = min(max(root.margin, root.least), root.most)

    def rank(self, steps, int top, int playouts=INT_MAX):
        """MultiPV: search for the `top` of `steps`, and sort them all. Ties keep their order."""
        cdef StepList given = read_steps(self.free, steps)
        top = min(max(top, 1), given.count)
        with nogil:
            while top and playouts > 0 and self.can_grow() and not spend_node(self.meter):
                playouts -= 1
                self.visit(self.select(&given, top))
        merits = {step: lower_confidence(&self.root[step]) for step in as_list(&given)}
        return sorted(merits, key=merits.get, reverse=True)

    def margin(self, int step):
        return self.root[read_step(self.free, step)].margin

    def principal_variation(self, int step):
        """`step` and the most visited line after it."""
        cdef Edges free = self.free, capture
        cdef Chain reserved
        cdef const Node* node
        pv = [read_step(free, step)]
        while True:
            free ^= bit(pv[-1])
            capture = forced_capture(&self.tree.grid, free, &reserved)
            node = find_node(&self.tree.pool, free)
            if capture:
                pv.append(lsb(capture))
            elif node != NULL and node.count and node.visits > 1:
                pv.append(most_visited(node).edge)
            else:
                return pv

    cdef void estimate_steps(self) noexcept nogil:
        """Give every step a margin from one evaluation, of the position after the captures."""
        cdef Move quiet = resolve_captures(&self.tree.grid, self.free)
        cdef float[MAX_EDGES] by_edge
        self.kernel.evaluate(quiet.child, by_edge)
        cdef float quiet_margin = follow(&self.tree, self.kernel, quiet.child, 0)
        cdef RootStep* step
        cdef int edge
        for edge in range(MAX_EDGES):
            if not self.free & bit(edge):
                continue
            step = &self.root[edge]
            step.least, step.most = -MAX_BOXES, MAX_BOXES
            step.captured = popcount(boxes_closed_by(&self.tree.grid, self.free, bit(edge)))
            step.move = resolve_captures(&self.tree.grid, self.free ^ bit(edge))
            if step.move.child == quiet.child:
                step.margin = margin_of(step, quiet_margin)
                continue
            step.margin = by_edge[edge] - quiet.sacrificed
            if step.move.control_cost:  # the network knows no half-hearted handout
                step.margin = min(step.margin, step.move.control_cost - step.move.sacrificed)

    cdef bint can_grow(self) noexcept nogil:
        cdef long useful = MIN_PLAYOUTS + PLAYOUTS_PER_NODE * self.tree.pool.added
        return self.playouts < min(useful, INT_MAX) and not self.meter.spent

    cdef RootStep* select(self, const StepList* steps, int top) noexcept nogil:
        """No step counts as better than the last of the `top`, so those share the playouts."""
        cdef float bound, highest = -2 * MAX_EDGES, cap = self.nth_margin(steps, top)
        cdef float scale = exploration_scale(self.playouts + 1)
        cdef RootStep* step
        cdef RootStep* best = &self.root[steps.edge[0]]
        cdef int index
        for index in range(steps.count):
            step = &self.root[steps.edge[index]]
            bound = upper_confidence(min(step.margin, cap), step.visits, scale)
            if bound > highest:
                best, highest = step, bound
        return best

    cdef float nth_margin(self, const StepList* steps, int nth) noexcept nogil:
        cdef float[MAX_EDGES + 1] best
        cdef float margin
        cdef int index, place
        for index in range(steps.count):
            margin, place = self.root[steps.edge[index]].margin, min(index, nth)
            while place and best[place - 1] < margin:
                best[place] = best[place - 1]
                place -= 1
            best[place] = margin
        return best[nth - 1]

    cdef void visit(self, RootStep* step) noexcept nogil:
        self.playouts += 1
        step.visits += 1
        step.margin = margin_of(step, follow(&self.tree, self.kernel, step.move.child, step.visits))


cdef inline float margin_of(const RootStep* step, float child_margin) noexcept nogil:
    cdef float margin = move_margin(&step.move, child_margin)
    return min(max(step.captured - margin if step.captured else margin, step.least), step.most)


cdef inline float lower_confidence(const RootStep* step) noexcept nogil:
    """A step that few playouts have tried ranks below one of the same margin that many have."""
    return step.margin - EXPLORATION / sqrtf(step.visits + 1)


cdef const Branch* most_visited(const Node* node) noexcept:
    cdef const Branch* best = &node.branches[0]
    cdef int index
    for index in range(1, node.count):
        if node.branches[index].visits > best.visits:
            best = &node.branches[index]
    return best
