"""The two levels that do not search."""

from random import Random

from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import boxes_sacrificed, capturing_steps

_EASY_GREEDY_RATE = 0.2  # how often easy plays as medium would, rather than at random


def medium_step(board: Board, rng: Random) -> int:
    """Greedy: capture a box, or else sacrifice as few as possible."""
    if captures := capturing_steps(board):
        return rng.choice(captures)
    steps = board.legal_steps()
    sacrifices = {step: boxes_sacrificed(board, step) for step in steps}
    fewest = min(sacrifices.values())
    return rng.choice([step for step in steps if sacrifices[step] == fewest])


def easy_step(board: Board, rng: Random) -> int:
    if rng.random() < _EASY_GREEDY_RATE:
        return medium_step(board, rng)
    return rng.choice(board.legal_steps())
