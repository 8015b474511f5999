"""The edges that are drawn before the first step."""

from functools import cache

from kmcore.dots.rules.board import Board
from kmcore.dots.values import Opening
from kmcore.errors import InvalidOptionsError


@cache
def opening_edges(rows: int, cols: int, opening: Opening) -> int:
    """As a bitboard, numbered as in rules/bitboard.pxd."""
    stride = 2 * cols + 1
    top = (1 << cols) - 1
    left = sum(1 << row * stride + cols for row in range(rows))
    icelandic = left | top << rows * stride
    drawn = {"empty": 0, "icelandic": icelandic, "swedish": icelandic | top | left << cols}[opening]
    if Board(rows, cols, drawn).open_boxes.bit_count() < rows * cols:
        error = InvalidOptionsError.of("opening_closes_box", opening=opening, rows=rows, cols=cols)
        raise error.in_field("options.opening")
    return drawn
