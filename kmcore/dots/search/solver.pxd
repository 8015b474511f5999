"""The state of a kernel's searches."""

from libc.string cimport memset

from kmcore.budget cimport Meter, spend_node
from kmcore.dots.eval.graph cimport Graph, build_graph
from kmcore.dots.eval.network cimport forward
from kmcore.dots.eval.parameters cimport Parameters
from kmcore.dots.rules.bitboard cimport Edges, Grid
from kmcore.dots.rules.bitset cimport MAX_EDGES, Bitset, popcount
from kmcore.dots.rules.symmetry cimport Symmetries, canonical_form, find_symmetries
from kmcore.dots.search.tt cimport Buckets, fibonacci_hash

cdef enum:
    MAX_CANONICAL_EDGES = 9  # with more edges drawn, symmetric transpositions are too rare to pay
    COLS_BITS = 3
    NODES_PER_JOINT = 2  # what the network costs, so that a node limit stays a measure of time


cdef struct Solver:
    Grid grid
    Symmetries symmetries
    Buckets table
    const Parameters* weights
    Meter* meter
    Bitset size_tag  # in every key, so that boards of all sizes can share one table
    int[2][2][MAX_EDGES] history  # by side, by safe move or sacrifice, and by edge


cdef inline void init_solver(
    Solver* solver, Grid grid, Buckets table, const Parameters* weights, Meter* meter
) noexcept nogil:
    solver.grid = grid
    solver.symmetries = find_symmetries(&grid)
    solver.table = table
    solver.weights = weights
    solver.meter = meter
    solver.size_tag = (grid.edges + 1) | <Bitset>grid.cols << 8 * sizeof(Bitset) - COLS_BITS
    memset(solver.history, 0, sizeof(solver.history))


cdef inline Bitset key_of(const Solver* solver, Edges free) noexcept nogil:
    cdef Edges drawn = solver.grid.edges ^ free
    if popcount(drawn) <= MAX_CANONICAL_EDGES:
        drawn = canonical_form(&solver.symmetries, drawn)
    return fibonacci_hash(drawn | solver.size_tag)


cdef inline float run_network(
    Solver* solver, Edges free, Graph* graph, float* by_arc
) noexcept nogil:
    build_graph(&solver.grid, free, graph)
    cdef Meter* meter = solver.meter
    if not (meter.spent or spend_node(meter)):  # the root is evaluated even with no budget
        meter.nodes += min(NODES_PER_JOINT * graph.joint_count, meter.node_limit - meter.nodes)
    return forward(solver.weights, graph, by_arc)
