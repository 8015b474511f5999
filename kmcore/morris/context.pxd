"""The working memory of one search."""

from libc.stdint cimport int16_t

from kmcore.budget cimport Meter
from kmcore.morris.judge cimport Weights
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport QUIET_LIMIT, Tables
from kmcore.morris.steps cimport MAX_STEPS, STEP_CODES, Step
from kmcore.morris.table cimport Table
from kmcore.morris.threats cimport Survey

cdef enum:
    MAX_PLY = 128  # a ply is one step
    MAX_LINE = 31
    TURN = 4  # depth is counted in quarters of a turn
    MAX_DEPTH = 60 * TURN

    WIN = 30000  # less the steps that it takes
    DECISIVE = WIN - 2 * MAX_PLY
    INFINITE = WIN + 1


cdef struct Tuning:  # settings.py explains each
    int max_turns
    bint selective
    int quiescence_turns
    int width_base
    int width_growth
    int capture_width
    int reduction
    int history_weight
    int block_cost
    int futile_turns
    int futility_margin
    int hopeless_margin
    int unknown_reduction
    int aspiration
    int caution


cdef struct Candidate:
    int guess
    Step step
    bint forcing  # it closes a mill or blocks one


cdef struct Line:
    int score
    int length
    Step[MAX_LINE] steps
    bint forced  # the win or loss that the score claims has been verified
    bint proven  # and it can come no sooner


cdef struct Frame:  # what belongs to one ply
    Survey survey
    Line line
    Step killer
    int count
    Candidate[MAX_STEPS] candidates


cdef struct Context:
    const Tables* tables
    const Weights* weights
    Meter* meter
    Tuning tuning
    Table table
    Position* positions  # by ply; the game's last positions lie before the first
    int16_t[2][STEP_CODES] history
    Position[QUIET_LIMIT + MAX_PLY + 2] trail
    Frame[MAX_PLY + 1] frames
