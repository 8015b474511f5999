from kmcore.dots.rules.bitset cimport popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.search.quiescence cimport resolve_captures


def undominated(Board board not None, steps):
    """Those of `steps` that a search for the best one needs to try, in their order."""
    cdef object edges = undominated_edges(&board.grid, board.position.free)
    return [step for step in steps if edges >> step & 1]


def count_moves_and_joints(Board board not None):
    """Of the quiet position that follows the captures."""
    cdef Edges free = resolve_captures(&board.grid, board.position.free).child
    moves = undominated_edges(&board.grid, free)
    return popcount(moves), popcount(valences_of(&board.grid, free).joints)
