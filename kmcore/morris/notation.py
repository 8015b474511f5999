"""The names of nodes and steps, and the position string."""

import re
from functools import cache

from kmcore.errors import InvalidMoveError, InvalidPositionError
from kmcore.foreign import is_fen, position_from_fen
from kmcore.morris.joined_captures import split_captures
from kmcore.morris.rules.board import CAPTURING, FROM_HAND, ORIGIN_UNIT, Board
from kmcore.morris.rules.tables import Rules
from kmcore.morris.rules.topology import TOPOLOGIES, Topology
from kmcore.morris.values import BoardName
from kmcore.notation import Notation

_NODE = r"[a-wyz]{1,2}[0-9]{1,3}"
_STEP = re.compile(rf"(?:(?P<capture>x)|(?P<origin>{_NODE})-?)?(?P<target>{_NODE})")
_COUNT = re.compile(r"[0-9]{1,9}")
_COUNT_FIELDS = ("HAND1", "HAND2", "OWED", "QUIET")
_FIELD_COUNT = 2 + len(_COUNT_FIELDS)


class MorrisNotation(Notation):
    """Translates between the text of one board and the move encoding of rules/step.pxd."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        nodes = {name: node for node, name in enumerate(topology.names)}
        self._nodes = {name.lower(): node for name, node in (nodes | topology.aliases).items()}
        prefixes = {FROM_HAND: "", CAPTURING: "x"} | {n: f"{name}-" for name, n in nodes.items()}
        names = {
            origin * ORIGIN_UNIT + target: prefix + name
            for origin, prefix in prefixes.items()
            for name, target in nodes.items()
        }
        super().__init__(names)

    def split(self, moves: list[str], most: int) -> list[str]:
        return split_captures(moves, most)

    def continues_move(self, step: int) -> bool:
        return step // ORIGIN_UNIT == CAPTURING

    def _parse(self, text: str) -> int:
        parts = _STEP.fullmatch(text)
        if not parts:
            node, neighbour = self._topology.names[:2]
            raise InvalidMoveError.of("step_spelling", node=node, next=neighbour)
        if parts["origin"]:
            origin = self._read_node(parts["origin"])
        else:
            origin = CAPTURING if parts["capture"] else FROM_HAND
        return origin * ORIGIN_UNIT + self._read_node(parts["target"])

    def _read_node(self, name: str) -> int:
        if name in self._nodes:
            return self._nodes[name]
        faces = self._topology.faces
        if faces and name[1].isdigit():
            raise InvalidMoveError.of("face_missing", choices=list(faces))
        raise InvalidMoveError.of("no_such_node", node=name.capitalize() if faces else name)


@cache
def notation_for(board: BoardName) -> MorrisNotation:
    return MorrisNotation(TOPOLOGIES[board])


def read_position(rules: Rules, text: str) -> Board:
    if is_fen(text):
        if rules.topology.faces:
            raise InvalidPositionError.of("fen_other_board")
        text = position_from_fen(text)
    fields = text.split(maxsplit=_FIELD_COUNT)
    if len(fields) != _FIELD_COUNT:
        raise InvalidPositionError.of("morris_position")
    marks, turn, *counts = fields
    if marks.strip(".12"):
        raise InvalidPositionError.of("position_mark", field="NODES", choices=list(".12"))
    if turn not in ("1", "2"):
        raise InvalidPositionError.of("position_turn")
    for name, count in zip(_COUNT_FIELDS, counts, strict=True):
        if not _COUNT.fullmatch(count):
            raise InvalidPositionError.of("position_count", field=name)
    *in_hand, owed, quiet = map(int, counts)
    return Board(rules, marks, int(turn), in_hand, owed, quiet)


def write_position(board: Board) -> str:
    first, second = board.in_hand
    return f"{board.marks} {board.turn} {first} {second} {board.owed} {board.quiet}"
