"""The 16 symmetries of the classic board."""

from itertools import product

from kmcore.morris.rules.topology import TOPOLOGIES

_CENTRE = 3
_INNER_PLUS_OUTER = 4  # the radii of the rings are 1, 2 and 3


def symmetries() -> list[list[int]]:
    """Each node's image under the square's 8 symmetries, with or without a swap of the inner and
    outer rings. Their order is part of the file format.
    """
    points = [(x - _CENTRE, y - _CENTRE) for x, y, _ in TOPOLOGIES["classic"].points]
    return [
        [points.index(_image(x, y, *choices)) for x, y in points]
        for choices in product((False, True), repeat=4)
    ]


def _image(
    x: int, y: int, swap_rings: bool, transpose: bool, flip_x: bool, flip_y: bool
) -> tuple[int, int]:
    if swap_rings:
        radius = max(abs(x), abs(y))
        x, y = (value // radius * (_INNER_PLUS_OUTER - radius) for value in (x, y))
    if transpose:
        x, y = y, x
    return -x if flip_x else x, -y if flip_y else y
