"""Builds the bitboard masks of a board."""

from kmcore.bits cimport bit


cdef Grid make_grid(int rows, int cols) except *:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise ValueError(f"a board has 1 to {MAX_SIDE} boxes a side, not {rows} by {cols}")
    cdef Grid grid = Grid(rows, cols, 0, 0, 0, 0)
    cdef int row
    for row in range(rows):
        grid.boxes |= (bit(cols) - 1) << row * (2 * cols + 1)
    grid.edges = sides_of(&grid, grid.boxes)
    grid.border = grid.edges & ~edges_between(&grid, grid.boxes)
    cdef Valences by_border_edges = valences_of(&grid, grid.border)
    grid.corners = by_border_edges.links | by_border_edges.joints
    return grid
