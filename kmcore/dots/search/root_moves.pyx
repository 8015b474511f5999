from kmcore.dots.rules.bitboard cimport boxes_closed_by
from kmcore.dots.rules.bitset cimport bit, popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.search.quiescence cimport resolve_captures
from kmcore.dots.search.step_list cimport read_step


def undominated(Board board not None, steps):
    """Those of `steps` that a search for the best one needs to try, in their order."""
    cdef object edges = undominated_edges(&board.grid, board.position.free)
    return [step for step in steps if edges >> step & 1]


def equivalent_steps(Board board not None, int step):
    """`step`, and those that lead to the same choices once the captures are made."""
    cdef Edges free = board.position.free
    wanted = consequences(&board.grid, free, read_step(free, step))
    return [each for each in board.legal_steps() if consequences(&board.grid, free, each) == wanted]


cdef tuple consequences(const Grid* grid, Edges free, int step):
    cdef Move move = resolve_captures(grid, free ^ bit(step))
    return boxes_closed_by(grid, free, bit(step)) != 0, move.child, move.control_cost


def count_moves_and_joints(Board board not None):
    """Of the quiet position that follows the captures."""
    cdef Edges free = resolve_captures(&board.grid, board.position.free).child
    moves = undominated_edges(&board.grid, free)
    return popcount(moves), popcount(valences_of(&board.grid, free).joints)
