"""The working memory of one search."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from kmcore.budget cimport Meter
from kmcore.morris.candidates cimport Candidates
from kmcore.morris.judge cimport Weights
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport QUIET_LIMIT, Tables
from kmcore.morris.steps cimport STEP_CODES, Step
from kmcore.morris.table cimport Table
from kmcore.morris.task cimport Line, Start, Tuning
from kmcore.morris.threats cimport Survey

cdef enum:
    MAX_PLY = 128  # a ply is one step
    TURN = 4  # depth is counted in quarters of a turn
    MAX_TURNS = 60
    LATEST = 31  # steps that are tried later than this are reduced no further
    VISIT_SLOTS = 4096

    WIN = 30000  # less the steps that it takes
    DECISIVE = WIN - 2 * MAX_PLY
    INFINITE = WIN + 1


cdef extern from "morris/shape.h":
    enum:
        MAX_APPRAISALS "KM_APPRAISALS"


cdef struct Appraisal:  # see appraisal.pxd
    uint32_t check
    int16_t worth
    uint16_t flags


cdef struct Frame:  # what belongs to one ply; the next one follows it
    Position position
    Survey survey
    int ply
    bint surveyed
    Step killer
    Line line
    Candidates candidates


cdef struct Context:
    const Tables* tables
    const Weights* weights
    const Start* start
    Meter* meter
    Tuning tuning
    Table table
    uint64_t last_appraisal  # of those in use, whose number is a power of two
    uint64_t[QUIET_LIMIT + MAX_PLY + 1] keys  # of the pieces; the root's is at QUIET_LIMIT
    uint8_t[VISIT_SLOTS] visits  # the positions on the way to this ply, counted by key
    uint8_t[MAX_TURNS + 1][LATEST + 1] reductions
    int16_t[2][STEP_CODES] history
    Appraisal[MAX_APPRAISALS] appraisals
    Frame[MAX_PLY + 1] frames
