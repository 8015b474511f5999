"""The symmetries of the two boards: the permutations of the nodes that keep every line and mill."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from kmcore.morris.rules.topology import Group, Point, Topology

_CENTRE = 3
_INNER_PLUS_OUTER = 4  # the radii of the rings are 1, 2 and 3


@cache
def symmetries_of(topology: Topology) -> list[Group]:
    """Each as the image of every node. The identity comes first."""
    numbers = {point: node for node, point in enumerate(topology.points)}
    images = _cube_images if topology.faces else _classic_images
    by_node = [[numbers[image] for image in images(point)] for point in topology.points]
    return list(zip(*by_node, strict=True))


def _cube_images(point: Point) -> Iterator[Point]:
    """Under the 48 rotations and reflections."""
    for x, y, z in permutations(point):
        yield from product((x, 2 * _CENTRE - x), (y, 2 * _CENTRE - y), (z, 2 * _CENTRE - z))


def _classic_images(point: Point) -> Iterator[Point]:
    """Under the square's 8 symmetries, with or without a swap of the inner and outer rings. Their
    order is part of the tablebase's file format.
    """
    for swap_rings, transpose, flip_x, flip_y in product((False, True), repeat=4):
        x, y = point[0] - _CENTRE, point[1] - _CENTRE
        if swap_rings:
            radius = max(abs(x), abs(y))
            x, y = (value // radius * (_INNER_PLUS_OUTER - radius) for value in (x, y))
        if transpose:
            x, y = y, x
        yield _CENTRE + (-x if flip_x else x), _CENTRE + (-y if flip_y else y), 0
