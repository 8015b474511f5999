from kmcore.dots.rules.bitboard cimport MAX_EDGES, Boxes, Edges, Grid


cdef struct Position:
    Edges free  # not yet drawn
    Edges[2] drawn_by  # a loaded position's edges are in neither set
    Boxes[2] owned_by
    int mover  # 0 or 1


cdef class Board:
    cdef Grid grid
    cdef Position position
    cdef Position[MAX_EDGES] undo_stack
    cdef int ply
