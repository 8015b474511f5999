"""A board as shapes on a grid, with y pointing down."""

from dataclasses import dataclass, field
from typing import Any

from kmcore.values import State

Point = tuple[int, int]

NOBODY = 0


@dataclass
class Picture:
    """Each shape has an owner: a player, or NOBODY. Lines are level or upright."""

    caption: str
    lines: list[tuple[Point, Point, int]] = field(default_factory=list)
    nodes: dict[Point, int] = field(default_factory=dict)  # one that has an owner is a piece
    boxes: dict[Point, int] = field(default_factory=dict)  # by their centres; two units wide
    labels: dict[Point, str] = field(default_factory=dict)

    @property
    def size(self) -> Point:
        xs, ys = zip(*self.nodes, *self.labels, strict=True)
        return max(xs) + 1, max(ys) + 1


def status_of(state: State[Any]) -> str:
    if not (result := state.result):
        return f"Player {state.turn} to move."
    outcome = f"Player {result.winner} wins" if result.winner else "A draw"
    return f"{outcome} ({result.reason.replace('_', ' ')})."
