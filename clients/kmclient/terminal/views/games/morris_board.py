"""The Morris boards: the classic one is one face, and the cube is six of them, unfolded."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from kmclient import MorrisBoard, MorrisState
from kmclient.terminal.views import theme
from kmclient.terminal.views.canvas import Canvas, Point

_COLUMNS = "abcdefg"
_SPAN = len(_COLUMNS) - 1
_MARGIN = 3  # for the numbers of the rows
_NET = {"U": (1, 0), "L": (0, 1), "F": (1, 1), "R": (2, 1), "B": (3, 1), "D": (1, 2)}
_NODE = re.compile(r"[A-Z]?[a-g][1-7]")


class Scale(NamedTuple):
    """Characters from one column of a face to the next, and from one row to the next."""

    across: int
    down: int

    @property
    def face(self) -> Point:
        """The room that a face takes, with its labels and the gap after it."""
        return _MARGIN + _SPAN * self.across + 3, _SPAN * self.down + 1 + self.down


_SCALES = (Scale(4, 2), Scale(3, 1), Scale(2, 1))


def fit_net(width: int, height: int) -> Scale:
    """The largest scale at which the whole net is in view, or else the smallest."""
    roomy = (each for each in _SCALES if 4 * each.face[0] <= width and 3 * each.face[1] <= height)
    return next(roomy, _SCALES[-1])


def draw_morris(
    board: MorrisBoard, state: MorrisState, suggested: Sequence[str], net_scale: Scale
) -> list[Text]:
    canvas = Canvas()
    marks = _marks(board, state, suggested)
    scale = net_scale if board.faces else _SCALES[0]
    for face, (across, down) in (_NET if board.faces else {"": (0, 0)}).items():
        corner = across * scale.face[0] + _MARGIN, down * scale.face[1]
        _draw_face(canvas, board, face, corner, scale, marks)
    return canvas.lines()


def _marks(
    board: MorrisBoard, state: MorrisState, suggested: Sequence[str]
) -> dict[str, tuple[str, str]]:
    """The character and style of every node."""
    marks = dict.fromkeys(board.nodes, ("·", "bold"))
    latest = _latest_nodes(state.moves)
    capturable = _nodes_of(state.legal) if state.captures_owed else set()
    advised = _nodes_of(suggested)
    marks |= dict.fromkeys(latest, ("○", theme.LATEST))
    marks |= dict.fromkeys(advised, ("○", f"reverse {theme.SUGGESTED}"))
    for node, owner in state.pieces.items():
        style = theme.SUGGESTED if node in advised else f"bold {theme.COLOURS[owner]}"
        if node in latest or node in advised:
            style += " reverse"
        elif node in capturable:
            style += " underline"
        marks[node] = theme.PIECES[owner], style
    return marks


def _latest_nodes(moves: Sequence[str]) -> set[str]:
    """Where the last turn came from, went to and captured."""
    start = len(moves) - 1
    while start > 0 and moves[start].startswith("x"):
        start -= 1
    return _nodes_of(moves[start:])


def _nodes_of(steps: Sequence[str]) -> set[str]:
    return set(_NODE.findall(" ".join(steps)))


def _draw_face(
    canvas: Canvas,
    board: MorrisBoard,
    face: str,
    corner: Point,
    scale: Scale,
    marks: Mapping[str, tuple[str, str]],
) -> None:
    left, top = corner
    points = {}
    for column, letter in enumerate(_COLUMNS):
        for row in range(_SPAN + 1):
            x, y = left + column * scale.across, top + (_SPAN - row) * scale.down
            canvas.write((left - 2, y), str(row + 1), theme.FAINT)
            if (
                face != "D" or scale.down > 1
            ):  # F's letters, just above, save a crowded screen a line
                canvas.write((x, top + _SPAN * scale.down + 1), letter, theme.FAINT)
            name = f"{face}{letter}{row + 1}"
            if (node := board.aliases.get(name, name)) in board.nodes:
                points[node] = x, y
    for one, other in board.lines:
        if one in points and other in points:
            canvas.join(points[one], points[other], "─│", theme.FAINT)
    for node, point in points.items():
        canvas.write(point, *marks[node])
    canvas.write((left + _SPAN // 2 * scale.across, top + _SPAN // 2 * scale.down), face, "bold")
