"""The two levels that do not search."""

from random import Random

from kmcore.morris.board import Board
from kmcore.morris.effects import effects_of_steps

_EASY_CARE = 0.3  # how often easy plays as medium would, rather than at random


def medium_step(board: Board, rng: Random) -> int:
    """Play the step whose effects are the most urgent."""
    effects = effects_of_steps(board)
    most = max(effects.values())
    return rng.choice([step for step, effect in effects.items() if effect == most])


def easy_step(board: Board, rng: Random) -> int:
    if rng.random() < _EASY_CARE:
        return medium_step(board, rng)
    return rng.choice(board.legal_steps())
