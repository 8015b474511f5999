"""The exact search and the network as one translation unit, which the C compiler inlines across.

setup.py builds it for narrow and for wide bitboards, each both portable and tuned.
"""

from kmcore.dots.eval.graph cimport Graph
from kmcore.dots.rules.bitboard cimport Edges, make_grid
from kmcore.dots.rules.bitset cimport MAX_EDGES, Wide, pop_lsb
from kmcore.dots.search cimport null_window
from kmcore.dots.search.base_kernel cimport BaseKernel
from kmcore.dots.search.solver cimport Solver, init_solver, run_network
from kmcore.dots.search.tt cimport Bounds, Entry, buckets_in

MOST_EDGES = MAX_EDGES


cdef class Kernel(BaseKernel):
    cdef Solver solver

    def __cinit__(self, int rows, int cols, budget, table, network):
        if self.table.entry_size not in (0, sizeof(Entry)):
            raise ValueError("the table holds the entries of another width of bitboard")
        self.table.entry_size = sizeof(Entry)
        init_solver(
            &self.solver,
            make_grid(rows, cols),
            buckets_in(self.table.memory.start, self.table.memory.size),
            self.network.parameters,
            &self.budget.meter,
        )

    cdef bint reaches(self, Wide free, int target) noexcept nogil:
        return null_window.search_root(&self.solver, free, target)

    cdef int step_reaching(self, Wide free, int target) noexcept nogil:
        return null_window.step_reaching(&self.solver, free, target)

    cdef Bounds known_bounds(self, Wide free) noexcept nogil:
        return null_window.known_bounds(&self.solver, free)

    cdef float evaluate(self, Wide free, float* by_edge) noexcept nogil:
        cdef Graph graph
        cdef float[MAX_EDGES] by_arc
        cdef float margin = run_network(&self.solver, free, &graph, by_arc)
        cdef Edges edges = free
        cdef int edge
        while edges:
            edge = pop_lsb(&edges)
            by_edge[edge] = by_arc[graph.arc_at[edge]]
        return margin
