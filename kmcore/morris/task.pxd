"""What a search is given and what it gives back. None of it depends on shape.h."""

from libc.stdint cimport uint8_t, uint64_t

from kmcore.budget cimport Meter
from kmcore.morris.judge cimport Weights
from kmcore.morris.rules cimport QUIET_LIMIT
from kmcore.morris.steps cimport MAX_STEPS, STEP_BASE, Step
from kmcore.morris.table cimport Table


cdef extern from *:
    ctypedef unsigned long long WideSet "unsigned __int128"

cdef enum:
    MAX_LINE = 31


cdef struct Tuning:  # settings.py explains each
    int max_turns
    bint selective
    int quiescence_turns
    int width_base
    int width_growth
    int capture_width
    int urgent_share
    int reduction
    int doubt
    int history_weight
    int block_cost
    int futile_turns
    int futility_margin
    int hopeless_margin
    int unknown_reduction
    int aspiration
    int lone_caution
    int caution


cdef struct Layout:  # enough of a position to tell a repetition
    WideSet[2] pieces
    uint64_t key


cdef struct Start:
    Layout[QUIET_LIMIT + 1] layouts  # the root's, then those before it
    int[2] in_hand
    int mover
    int owed
    int quiet
    int reversible


cdef struct Line:
    int score
    int length
    Step[MAX_LINE] steps
    bint forced  # the win or loss that the score claims has been verified
    bint proven  # and it can come no sooner


cdef struct Ranking:
    int wanted  # how many of the best steps to score exactly
    int turns  # the depth of the last complete pass
    Line[MAX_STEPS] lines  # the best first
    Line extra  # for one more step, wherever it ranks; its length is 0 if none is wanted


cdef struct Task:
    const Weights* weights
    Meter* meter
    Tuning tuning
    Table table
    Start start
    Step extra  # NO_STEP, or a legal step to compare with the one best
    uint8_t[STEP_BASE] noise  # for each target, to decide between steps that look alike
    Ranking ranking


cdef class Solver:
    cdef void solve(self, Task* task, void* scratch) noexcept nogil
