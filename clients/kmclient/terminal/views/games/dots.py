"""The board of dots and boxes."""

from collections.abc import Sequence

from rich.text import Text

from kmclient import DotsBoard, DotsState
from kmclient.terminal.views import theme
from kmclient.terminal.views.canvas import Canvas

_ACROSS, _DOWN = 6, 2  # characters from one dot to the next
_MARGIN = 4


def draw_dots(board: DotsBoard, state: DotsState, suggested: Sequence[str]) -> list[Text]:
    canvas = Canvas()
    top = max(row for _, row in board.dots.values())
    points = {
        dot: (_MARGIN + column * _ACROSS, (top - row) * _DOWN)
        for dot, (column, row) in board.dots.items()
    }
    for dot, (x, y) in points.items():
        canvas.write((x, y), "•", theme.LABEL)
        canvas.write((1, y), dot[1:], theme.LABEL)
        canvas.write((x, top * _DOWN + 1), dot[:1], theme.LABEL)

    def draw_edge(edge: str, strokes: str, style: str) -> None:
        one, other = edge.split("-")
        canvas.join(points[one], points[other], strokes, style)

    for edge, owner in state.edges.items():
        draw_edge(edge, "━┃", theme.LATEST if [edge] == state.moves[-1:] else theme.COLOURS[owner])
    for edge in suggested:
        draw_edge(edge, "┄┆", theme.SUGGESTED)
    for box, owner in state.boxes.items():
        x, y = points[box]
        label = str(owner or "?").center(_ACROSS - 3)
        canvas.write((x + 2, y - 1), label, f"bold reverse {theme.COLOURS[owner]}")
    return canvas.lines()
