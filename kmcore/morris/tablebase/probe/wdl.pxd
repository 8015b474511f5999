from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.tables cimport Tables
from kmcore.morris.tablebase.indexing cimport Geometry
from kmcore.morris.tablebase.nodeset cimport MAX_PIECES
from kmcore.morris.tablebase.probe.turns cimport Setup
from kmcore.morris.tablebase.storage.cache cimport FrameCache


cdef enum:
    LOSS = -1
    DRAW = 0
    WIN = 1
    UNKNOWN = 2  # no table has the position
    FAILED = -2  # an exception is set


cdef struct Address:
    Py_ssize_t frame
    size_t bit


cdef class Prober:
    cdef readonly FrameCache cache
    cdef readonly int pieces
    cdef const Geometry* geometry
    cdef Py_ssize_t[MAX_PIECES + 1][MAX_PIECES + 1][MAX_PIECES + 1] first_frame

    cdef bint has(self, Setup setup) noexcept
    cdef Address address_of(self, Setup setup) noexcept
    cdef bint wins(self, Setup setup) except -1
    cdef int turns_to_convert(self, Setup setup) except -1
    cdef int value_at(self, Setup setup) except FAILED
    cdef int value_for(self, const Tables* tables, const Position* pos, int player) except FAILED
