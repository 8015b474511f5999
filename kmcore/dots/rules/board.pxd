from kmcore.dots.rules.bitboard cimport Boxes, Edges, Grid
from kmcore.dots.rules.bitset cimport MAX_EDGES


cdef struct Position:
    Edges free  # not yet drawn
    Edges[2] drawn_by  # a loaded position's edges are in neither set
    Boxes[2] owned_by
    int mover  # 0 or 1


cdef struct Undo:
    unsigned char step
    unsigned char mover


cdef class Board:
    cdef Grid grid
    cdef Position position
    cdef Undo[MAX_EDGES] undo_stack
    cdef int ply
