"""Says which rule an illegal step breaks."""

from kmcore.morris.rules.board import CAPTURING, FROM_HAND, ORIGIN_UNIT, Board
from kmcore.morris.rules.topology import Topology


def why_illegal(topology: Topology, board: Board, step: int) -> str:
    origin, target = divmod(step, ORIGIN_UNIT)
    player, marks, names = board.turn, board.marks, topology.names
    if origin == CAPTURING:
        return _why_no_capture(board, names[target], marks[target])
    if board.owed:
        return f"player {player} must capture first, with x and a node"
    if origin == FROM_HAND:
        if not board.in_hand[player - 1]:
            return f"player {player} has no piece left to place, and must move one"
    elif board.in_hand[player - 1]:
        return f"player {player} must place every piece before moving one"
    elif marks[origin] != str(player):
        return f"player {player} has no piece on {names[origin]}"
    if marks[target] != ".":
        return f"{names[target]} is taken"
    return (
        f"no line leads from {names[origin]} straight to {names[target]}, "
        f"and flying takes fewer than {topology.flies_below} pieces"
    )


def _why_no_capture(board: Board, node: str, mark: str) -> str:
    enemy = 3 - board.turn
    if not board.owed:
        return "no capture is owed"
    if mark != str(enemy):
        return f"player {enemy} has no piece on {node}"
    return f"{node} is in a mill, and player {enemy} has a piece outside every mill"
