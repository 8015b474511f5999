"""The two boards as graphs, from which precompute.pxd builds the engine's look-up tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from kmcore.morris.values import BoardName, MorrisLayout

Point = tuple[int, int, int]
Cell = tuple[int, int]  # a column and a row of one face
Group = tuple[int, ...]  # node numbers
GroupKind = Literal["mill", "square", "ko"]

_MIDDLE, _LAST = 3, 6
_RINGS = [
    [
        (_MIDDLE + radius * across, _MIDDLE + radius * up)
        for across, up in ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
    ]
    for radius in (3, 2, 1)
]
_CELLS = sorted(cell for ring in _RINGS for cell in ring)
_SIDES = [[*ring, ring[0]][corner : corner + 3] for ring in _RINGS for corner in range(0, 8, 2)]
_SPOKES = [[ring[middle] for ring in _RINGS] for middle in range(1, 8, 2)]

_CUBE_FACES: dict[str, Callable[[int, int], Point]] = {
    "F": lambda column, row: (column, row, _LAST),
    "R": lambda column, row: (_LAST, row, _LAST - column),
    "B": lambda column, row: (_LAST - column, row, 0),
    "L": lambda column, row: (0, row, column),
    "U": lambda column, row: (column, _LAST, _LAST - row),
    "D": lambda column, row: (column, 0, row),
}


@dataclass(frozen=True, eq=False)
class Topology:
    """A board and its piece counts. Nodes are numbered in the order of the position string."""

    names: list[str]
    points: list[Point]
    aliases: dict[str, int]
    mills: list[Group]  # each from end to end
    squares: list[Group]
    faces: dict[str, Group]
    pieces: int
    flies_below: int
    loses_below: int

    @property
    def lines(self) -> list[Group]:
        return [line for mill in self.mills for line in pairwise(mill)]

    def axis_of(self, mill: Group) -> int:
        """The direction in which a mill runs. No two mills of a node share one."""
        start, end = self.points[mill[0]], self.points[mill[-1]]
        return next(axis for axis in range(3) if start[axis] != end[axis])

    def mills_through(self, node: int) -> list[Group]:
        """Those of which it is the middle come first."""
        mills = [group for kind, group in self.groups_through(node) if kind == "mill"]
        return sorted(mills, key=lambda mill: mill[1] != node)

    def groups_through(self, node: int) -> list[tuple[GroupKind, Group]]:
        return self._groups_by_node[node]

    @cached_property
    def _groups_by_node(self) -> list[list[tuple[GroupKind, Group]]]:
        groups: dict[GroupKind, Iterable[Group]] = {
            "mill": self.mills,
            "square": self.squares,
            "ko": self.faces.values(),
        }
        found: list[list[tuple[GroupKind, Group]]] = [[] for _ in self.names]
        for kind in groups:
            for group in groups[kind]:
                for node in group:
                    found[node].append((kind, group))
        return found

    def named(self, nodes: Iterable[int]) -> list[str]:
        return [self.names[node] for node in nodes]

    def layout(self) -> MorrisLayout:
        return MorrisLayout(
            nodes={name: list(point) for name, point in zip(self.names, self.points, strict=True)},
            aliases={alias: self.names[node] for alias, node in self.aliases.items()},
            lines=sorted(sorted(self.named(line)) for line in self.lines),
            mills=[self.named(mill) for mill in self.mills],
            squares=[self.named(square) for square in self.squares],
            faces={face: self.named(nodes) for face, nodes in self.faces.items()},
        )


def _fold(
    faces: dict[str, Callable[[int, int], Point]], pieces: int, flies_below: int, loses_below: int
) -> Topology:
    """Lay a classic board on each face, and merge the nodes that meet."""
    numbers: dict[Point, int] = {}
    names: list[str] = []
    aliases: dict[str, int] = {}
    for face, place in faces.items():
        for column, row in _CELLS:
            name, point = f"{face}{'abcdefg'[column]}{row + 1}", place(column, row)
            if point in numbers:
                aliases[name] = numbers[point]
            else:
                numbers[point] = len(names)
                names.append(name)

    def on_each_face(shapes: list[list[Cell]]) -> list[Group]:
        places = faces.values()
        return [tuple(numbers[at(*cell)] for cell in shape) for at in places for shape in shapes]

    def spelling(group: Group) -> list[str]:
        return [names[node] for node in group]

    mills = {min(mill, mill[::-1], key=spelling) for mill in on_each_face(_SIDES + _SPOKES)}
    rings, sides = (
        [tuple(sorted(group, key=names.__getitem__)) for group in on_each_face(shapes)]
        for shapes in (_RINGS, [_CELLS])
    )
    solid = len(faces) > 1
    return Topology(
        names=names,
        points=list(numbers),
        aliases=aliases,
        mills=sorted(mills, key=spelling),
        squares=sorted(rings, key=spelling) if solid else [],
        faces=dict(zip(faces, sides, strict=True)) if solid else {},
        pieces=pieces,
        flies_below=flies_below,
        loses_below=loses_below,
    )


TOPOLOGIES: dict[BoardName, Topology] = {
    "cube": _fold(_CUBE_FACES, pieces=42, flies_below=16, loses_below=8),
    "classic": _fold({"": lambda x, y: (x, y, 0)}, pieces=9, flies_below=4, loses_below=3),
}
