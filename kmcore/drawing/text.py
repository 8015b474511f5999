"""In ASCII, which any terminal or log can show. A unit is two characters wide and one high."""

from kmcore.drawing.picture import Picture

_NODES = "+XO"
_BOXES = "#12"


def as_text(picture: Picture) -> str:
    width, height = picture.size
    cells = [[" "] * 2 * width for _ in range(height)]
    for start, end, _ in picture.lines:
        (left, top), (right, bottom) = sorted((start, end))
        for y in range(top, bottom + 1):
            for x in range(2 * left, 2 * right + 1):
                cells[y][x] = "-" if top == bottom else "|"
    marks = {point: _NODES[owner] for point, owner in picture.nodes.items()}
    marks |= {point: _BOXES[owner] for point, owner in picture.boxes.items()}
    for (x, y), mark in (marks | picture.labels).items():
        cells[y][2 * x] = mark
    return "\n".join([*("".join(row).rstrip() for row in cells), picture.caption])
