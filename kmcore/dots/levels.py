"""The two levels that do not search."""

from random import Random

from kmcore.dots.board import Board
from kmcore.dots.chains import boxes_offered, capturing_steps

_EASY_CARE = 0.2  # how often easy plays as medium would, rather than at random


def medium_step(board: Board, rng: Random) -> int:
    """Take a ready box; failing that, give away as few boxes as possible."""
    if takes := capturing_steps(board):
        return rng.choice(takes)
    steps = board.legal_steps()
    gifts = {step: boxes_offered(board, step) for step in steps}
    fewest = min(gifts.values())
    return rng.choice([step for step in steps if gifts[step] == fewest])


def easy_step(board: Board, rng: Random) -> int:
    if rng.random() < _EASY_CARE:
        return medium_step(board, rng)
    return rng.choice(board.legal_steps())
