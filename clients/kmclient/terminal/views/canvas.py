"""A grid of styled characters, which grows as it is drawn on."""

from rich.text import Text

Point = tuple[int, int]  # across and down, in characters


class Canvas:
    def __init__(self) -> None:
        self._cells: dict[Point, tuple[str, str]] = {}

    def write(self, at: Point, text: str, style: str = "") -> None:
        x, y = at
        for offset, character in enumerate(text):
            self._cells[x + offset, y] = character, style

    def join(self, one: Point, other: Point, strokes: str, style: str) -> None:
        """Draw a straight line between two points. `strokes` has the level and the upright one."""
        (left, top), (right, bottom) = sorted((one, other))
        if top == bottom:
            self.write((left + 1, top), strokes[0] * (right - left - 1), style)
        for y in range(top + 1, bottom):
            self.write((left, y), strokes[1], style)

    def lines(self) -> list[Text]:
        widths: dict[int, int] = {}
        for x, y in self._cells:
            widths[y] = max(widths.get(y, 0), x + 1)
        return [
            Text.assemble(*(self._cells.get((x, y), " ") for x in range(widths.get(y, 0))))
            for y in range(max(widths, default=-1) + 1)
        ]
