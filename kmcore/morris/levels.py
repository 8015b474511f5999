"""Play below full strength: the two levels that do not search, and the ladder's skills."""

from random import Random

from kmcore.calibration.ladder import Skill
from kmcore.morris.explain.effects import effects_of_steps
from kmcore.morris.rules.board import Board

_EASY_GREED = 0.3  # how often easy plays as medium would, rather than at random

_WINNING_LEAD = 2  # pieces
_STALLED_STEPS = 10  # without a capture
_CONVERSION_NODES = 2000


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


def to_convert(skill: Skill, board: Board) -> Skill:
    """A player who is well ahead and getting nowhere takes care, so as to finish the game."""
    ours, theirs = (board.on_board[side] for side in (board.turn - 1, 2 - board.turn))
    if board.quiet < _STALLED_STEPS or ours - theirs < _WINNING_LEAD:
        return skill
    margin = max(0, skill.greed - skill.noise)
    return Skill(max(skill.nodes, _CONVERSION_NODES), greed=margin)
