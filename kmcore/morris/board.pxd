from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport Rules, Tables
from kmcore.morris.steps cimport Ending


cdef class Board:
    cdef readonly Rules rules
    cdef const Tables* tables
    cdef Position* history  # from the start to `now`
    cdef Position* now
    cdef Py_ssize_t capacity
    cdef Ending _ending

    cdef int _make_room(self, int steps) except -1
