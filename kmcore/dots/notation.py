"""The names of dots, edges and boxes, and the position string."""

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase

from kmcore.dots.rules.board import Board, bit_indices
from kmcore.dots.values import DotsLayout
from kmcore.errors import InvalidMoveError, InvalidPositionError
from kmcore.notation import Notation

_TWO_DOTS = re.compile(r"([a-z][0-9]++)-?([a-z][0-9]++)")


def _dot(x: int, y: int) -> str:
    return f"{ascii_lowercase[x]}{y + 1}"


class DotsNotation(Notation):
    """Translates between the text of one size of board and the numbers of rules/bitboard.pxd."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols
        self._dots = {_dot(x, y): (x, y) for x in range(cols + 1) for y in range(rows + 1)}
        stride = 2 * cols + 1
        horizontals = {
            row * stride + x: f"{_dot(x, rows - row)}-{_dot(x + 1, rows - row)}"
            for row in range(rows + 1)
            for x in range(cols)
        }
        verticals = {
            row * stride + cols + x: f"{_dot(x, rows - row - 1)}-{_dot(x, rows - row)}"
            for row in range(rows)
            for x in range(cols + 1)
        }
        # Both in the order of the position string.
        self._edges = horizontals | verticals
        self._boxes = {
            row * stride + x: _dot(x, rows - row - 1) for row in range(rows) for x in range(cols)
        }
        super().__init__(self._edges)
        self._all_edges = sum(1 << edge for edge in self._edges)
        self._all_boxes = sum(1 << box for box in self._boxes)

    def _parse(self, text: str) -> int:
        dots = _TWO_DOTS.fullmatch(text)
        if not dots:
            raise InvalidMoveError.of("edge_spelling")
        edge = "-".join(sorted(dots.groups()))
        if edge in self.steps:
            return self.steps[edge]
        if all(dot in self._dots for dot in dots.groups()):
            raise InvalidMoveError.of("dots_apart")
        raise InvalidMoveError.of("dot_off_board", last=_dot(self._cols, self._rows))

    def write_boxes(self, boxes: int) -> list[str]:
        return [self._boxes[box] for box in bit_indices(boxes)]

    def edge_owners(self, board: Board) -> dict[str, int]:
        return _owners(self._edges, self._all_edges & ~board.free, board.drawn_by)

    def box_owners(self, board: Board) -> dict[str, int]:
        return _owners(self._boxes, self._all_boxes & ~board.open_boxes, board.owned_by)

    def read_position(self, text: str) -> Board:
        fields = text.split(maxsplit=3)
        if len(fields) == 1:
            fields += ["." * len(self._boxes), "1"]
        if len(fields) != 3:
            raise InvalidPositionError.of("dots_position")
        edges, owners, turn = fields
        self._check_field("EDGES", edges, len(self._edges), "01")
        self._check_field("OWNERS", owners, len(self._boxes), ".12")
        if turn not in ("1", "2"):
            raise InvalidPositionError.of("position_turn")
        owned = _marked(self._boxes, owners, "1"), _marked(self._boxes, owners, "2")
        board = Board(self._rows, self._cols, _marked(self._edges, edges, "1"), owned, int(turn))
        if wrong := self.write_boxes(board.open_boxes & (owned[0] | owned[1])):
            raise InvalidPositionError.of("open_box_owned", box=wrong[0])
        return board

    def layout(self) -> DotsLayout:
        sides = (0, self._cols, self._cols + 1, 2 * self._cols + 1)
        return DotsLayout(
            dots={name: list(place) for name, place in self._dots.items()},
            edges=list(self._edges.values()),
            boxes={
                name: self.write(box + side for side in sides) for box, name in self._boxes.items()
            },
        )

    def _check_field(self, name: str, field: str, length: int, marks: str) -> None:
        if len(field) != length:
            sizes = {"found": len(field), "needed": length, "rows": self._rows, "cols": self._cols}
            raise InvalidPositionError.of("dots_position_length", field=name, **sizes)
        if field.strip(marks):
            raise InvalidPositionError.of("position_mark", field=name, choices=list(marks))


@cache
def notation_for(rows: int, cols: int) -> DotsNotation:
    return DotsNotation(rows, cols)


def _marked(numbers: Iterable[int], field: str, wanted: str) -> int:
    return sum(1 << number for number, mark in zip(numbers, field, strict=True) if mark == wanted)


def _owners(names: dict[int, str], taken: int, taken_by: tuple[int, int]) -> dict[str, int]:
    first, second = taken_by
    owners: dict[str, int] = {}
    for owner, bits in enumerate((taken & ~(first | second), first, second)):
        if bits:
            owners |= dict.fromkeys(map(names.__getitem__, bit_indices(bits)), owner)
    return owners
