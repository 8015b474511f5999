from libc.stdint cimport uint64_t

from kmcore.budget cimport Meter
from kmcore.dots.grid cimport MAX_EDGES, Edges, Grid
from kmcore.dots.symmetry cimport Symmetries
from kmcore.dots.table cimport Buckets

cdef enum:
    NO_STEP = -1


cdef struct Prover:
    Grid grid
    Symmetries symmetries
    Buckets table
    Meter* meter
    uint64_t board_tag  # keeps apart the keys of different boards in one table
    int[2][2][MAX_EDGES] success  # by side, by safe step or sacrifice, and by edge


cdef void start_prover(Prover* prover, Grid grid, Buckets table, Meter* meter) noexcept nogil

# Once the meter is spent, the answers of these two mean nothing.
cdef bint can_take(Prover* prover, Edges free, int wanted) noexcept nogil
cdef int step_that_takes(Prover* prover, Edges free, int wanted) noexcept nogil
