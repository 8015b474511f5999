"""The events of a step: the mills, squares and faces that it closed, or its capture."""

from kmcore.morris.rules.board import CAPTURING, ORIGIN_UNIT, Board
from kmcore.morris.rules.topology import Topology
from kmcore.values import Event


def events_of(topology: Topology, board: Board, last_step: int) -> list[Event]:
    origin, target = divmod(last_step, ORIGIN_UNIT)
    if origin == CAPTURING:
        return [Event("capture", [topology.names[target]])]
    if not board.owed and not board.ending and all(board.on_board):
        return []  # any mill would have earned a capture
    marks = board.marks
    return [
        Event(kind, topology.named(group))
        for kind, group in topology.groups_through(target)
        if all(marks[node] == marks[target] for node in group)
    ]
