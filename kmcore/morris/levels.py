"""The two levels that do not search. Hard is in search/."""

from random import Random

from kmcore.morris.explain.effects import effects_of_steps
from kmcore.morris.rules.board import Board

_EASY_GREED = 0.3  # how often easy plays as medium would, rather than at random


def natural_steps(board: Board) -> list[int]:
    """Those whose effects have the highest priority."""
    effects = effects_of_steps(board)
    most = max(effects.values())
    return [step for step, effect in effects.items() if effect == most]


def medium_step(board: Board, rng: Random) -> int:
    """A greedy one-ply player."""
    return rng.choice(natural_steps(board))


def easy_step(board: Board, rng: Random) -> int:
    if rng.random() < _EASY_GREED:
        return medium_step(board, rng)
    return rng.choice(board.legal_steps())
