"""Play below full strength: the two levels that do not search, and the ladder's skills."""

from random import Random

from kmcore.budget import Budget
from kmcore.calibration.ladder import Skill
from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import boxes_sacrificed, capturing_steps
from kmcore.dots.search.analysis import Analysis
from kmcore.line import Line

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


def line_with(skill: Skill, board: Board, budget: Budget) -> Line:
    """Count only the boxes at hand until the end is within the horizon, and search from there on.

    The book is left out: it would make the opening perfect, and what follows it look foolish.
    """
    analysis = Analysis(board, budget, uses_book=False)
    # Dithering by up to an edge lets a horizon lie between two counts of edges.
    if share_free(board, less=budget.rng.random()) <= skill.horizon:
        return analysis.choose()
    captures = capturing_steps(board)

    def appeal(step: int) -> float:
        gain = skill.greed if step in captures else -boxes_sacrificed(board, step)
        return gain + skill.noise * budget.rng.random()

    return analysis.estimate(max(board.shuffled_steps(budget.rng.getrandbits(64)), key=appeal))


def share_free(board: Board, less: float = 0) -> float:
    rows, cols = board.size
    return (board.free.bit_count() - less) / (2 * rows * cols + rows + cols)
