from kmcore.morris.rules.outcome cimport Outcome
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.tables cimport Rules, Tables


cdef class Board:
    cdef readonly Rules rules
    cdef const Tables* tables
    cdef Position* history  # a stack, from the first position up to `pos`
    cdef Position* pos
    cdef Py_ssize_t capacity
    cdef Outcome outcome

    cdef int _reserve(self, int plies) except -1
