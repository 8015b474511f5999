"""Says which rule an illegal step breaks."""

from kmcore.errors import IllegalMoveError
from kmcore.morris.rules.board import CAPTURING, FROM_HAND, ORIGIN_UNIT, Board
from kmcore.morris.rules.topology import Topology

_because = IllegalMoveError.of


def why_illegal(topology: Topology, board: Board, step: int) -> IllegalMoveError:
    origin, target = divmod(step, ORIGIN_UNIT)
    player, marks, names = board.turn, board.marks, topology.names
    if origin == CAPTURING:
        return _why_no_capture(board, names[target], marks[target])
    if board.owed:
        return _because("must_capture", player=player)
    if origin == FROM_HAND:
        if not board.in_hand[player - 1]:
            return _because("none_to_place", player=player)
    elif board.in_hand[player - 1]:
        return _because("must_place", player=player)
    elif marks[origin] != str(player):
        return _because("no_piece", player=player, node=names[origin])
    if marks[target] != ".":
        return _because("node_taken", node=names[target])
    return _because(
        "no_line", origin=names[origin], node=names[target], pieces=topology.flies_below
    )


def _why_no_capture(board: Board, node: str, mark: str) -> IllegalMoveError:
    enemy = 3 - board.turn
    if not board.owed:
        return _because("no_capture_owed")
    return _because("in_a_mill" if mark == str(enemy) else "no_piece", player=enemy, node=node)
