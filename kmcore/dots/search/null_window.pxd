from libc.stdint cimport uint64_t

from kmcore.budget cimport Meter
from kmcore.dots.rules.bitboard cimport MAX_EDGES, Edges, Grid
from kmcore.dots.rules.symmetry cimport Symmetries
from kmcore.dots.search.tt cimport Buckets


cdef struct Solver:
    Grid grid
    Symmetries symmetries
    Buckets table
    Meter* meter
    uint64_t size_tag  # in every key, so that boards of all sizes can share one table
    int[2][2][MAX_EDGES] history  # by side, by safe move or sacrifice, and by edge


cdef void init_solver(Solver* solver, Grid grid, Buckets table, Meter* meter) noexcept nogil

# Once the meter is spent, the results of these two are meaningless.
cdef bint search_root(Solver* solver, Edges free, int target) noexcept nogil
cdef int step_reaching(Solver* solver, Edges free, int target) noexcept nogil
