"""The two levels that do not search."""

from random import Random

from kmcore.dots.board import Board
from kmcore.dots.chains import boxes_offered, boxes_taken

_EASY_CARE = 0.2  # how often easy plays as medium would, rather than at random


def medium_step(board: Board, rng: Random) -> int:
    """Take a ready box; failing that, give away as few boxes as possible."""
    steps = board.legal_steps()
    if takes := [step for step in steps if boxes_taken(board, step)]:
        return rng.choice(takes)
    gifts = {step: boxes_offered(board, step) for step in steps}
    fewest = min(gifts.values())
    return rng.choice([step for step in steps if gifts[step] == fewest])


def easy_step(board: Board, rng: Random) -> int:
    if rng.random() < _EASY_CARE:
        return medium_step(board, rng)
    return rng.choice(board.legal_steps())
