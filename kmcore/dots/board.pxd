from kmcore.dots.grid cimport MAX_EDGES, Boxes, Edges, Grid


cdef struct Position:
    Edges free
    Edges[2] drawn_by  # a loaded position's edges are in neither set
    Boxes[2] owned_by
    int mover  # 0 or 1


cdef class Board:
    cdef Grid grid
    cdef Position now
    cdef Position[MAX_EDGES] history
    cdef int steps_made
