"""The integer actions of each board. Trained models depend on them, so they never change."""

from functools import cache
from typing import Any

from kmcore.dots import Dots
from kmcore.dots.notation import notation_for
from kmcore.game import Game
from kmcore.morris import Morris
from kmcore.morris.rules.board import CAPTURING, FROM_HAND, ORIGIN_UNIT
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.values import BoardName
from kmcore.rl.stepper import ActionTable


def table_for(game: Game[Any]) -> ActionTable:
    if isinstance(game, Dots):
        return _dots_table(game.options.rows, game.options.cols)
    if isinstance(game, Morris):
        return _morris_table(game.options.board)
    raise TypeError(f"only Dots and Morris have actions, and not {type(game).__name__}")


@cache
def _dots_table(rows: int, cols: int) -> ActionTable:
    notation = notation_for(rows, cols)
    edges = notation.layout().edges
    return ActionTable(len(edges), {notation.read(edge): (at,) for at, edge in enumerate(edges)})


@cache
def _morris_table(board: BoardName) -> ActionTable:
    """On the cube a slide or flight is two actions, a lift and a drop: one would need 116²."""
    count = len(TOPOLOGIES[board].names)
    actions: dict[int, tuple[int, ...]] = {}
    for target in range(count):
        actions[FROM_HAND * ORIGIN_UNIT + target] = (target,)
        actions[CAPTURING * ORIGIN_UNIT + target] = (count + target,)
        for origin in range(count):
            whole, in_two = (2 * count + origin * count + target,), (2 * count + origin, target)
            actions[origin * ORIGIN_UNIT + target] = in_two if board == "cube" else whole
    return ActionTable(1 + max(map(max, actions.values())), actions)
