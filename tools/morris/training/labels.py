"""Picks samples from a game, and labels them: by temporal differences, or from a tablebase."""

from random import Random

import numpy as np
from scipy.special import expit

from kmcore.morris.rules.board import Board
from kmcore.morris.tablebase.probe.wdl import Prober
from tools.morris.games import SelfPlayGame
from tools.morris.training.samples import Sampler
from tools.morris.training.value import POINTS_PER_LOGIT

# Neighbouring positions of a game are nearly alike, so only some are taken: all of those late in
# the placing, which are the hardest to judge, and few of a game that is decided.
_POSITION_RATE, _DECIDED_RATE, _CHOICE_RATE = 0.4, 0.15, 0.15
_LATE_PLACING = range(1, 19)  # pieces in the two hands
_MIN_WIN_PROBABILITY = 0.03  # with less for either side, a game is decided
_MAX_NO_PROGRESS = 30  # later positions of a spell without progress are near duplicates
_PLACING_DETOURS, _DETOUR_TURNS = 8, 3


def label_by_td(game: SelfPlayGame, sampler: Sampler, rng: Random, td_lambda: float) -> None:
    """TD(λ): λ-returns are summed backward from the result, and cut at exploratory steps."""
    board = game.last_board()
    values = expit(np.array(game.scores) / POINTS_PER_LOGIT[game.board]).tolist()
    target = game.gold_points
    for ply in reversed(range(len(game.steps))):
        board.pop()
        gold, explored = board.turn == 1, ply in game.explored
        value = values[ply] if gold else 1 - values[ply]
        target = value if explored else value + td_lambda * (target - value)
        if board.quiet > _MAX_NO_PROGRESS:
            continue
        undecided = _MIN_WIN_PROBABILITY < value < 1 - _MIN_WIN_PROBABILITY
        rate = _position_rate(board) if undecided else _DECIDED_RATE
        if not board.owed and rng.random() < rate:
            sampler.add_position(board, target if gold else 1 - target)
        if undecided and not explored and rng.random() < _CHOICE_RATE:
            others = board.legal_steps()
            others.remove(game.steps[ply])
            sampler.add_choice(board, game.steps[ply], others)


def label_exactly(game: SelfPlayGame, sampler: Sampler, rng: Random, prober: Prober) -> None:
    """A search mostly meets positions that a game would avoid, so random detours are taken too."""
    board = game.last_board()
    for ply in reversed(range(len(game.steps))):
        board.pop()
        if board.quiet > _MAX_NO_PROGRESS or rng.random() > _position_rate(board):
            continue
        _add_exact_position(board, sampler, prober)
        if ply not in game.explored and rng.random() < _POSITION_RATE:
            _add_exact_choice(board, game.steps[ply], sampler, rng, prober)
        for _ in range(_PLACING_DETOURS if any(board.in_hand) else 1):
            made = turns = 0
            while turns < _DETOUR_TURNS and (steps := board.legal_steps()):
                made += board.push(rng.choice(steps))
                turns += not board.owed
                _add_exact_position(board, sampler, prober)
            for _ in range(made):
                board.pop()


def _position_rate(board: Board) -> float:
    return 1 if sum(board.in_hand) in _LATE_PLACING else _POSITION_RATE


def _add_exact_position(board: Board, sampler: Sampler, prober: Prober) -> None:
    if not (board.owed or board.ending) and (value := prober.value(board)) is not None:
        sampler.add_position(board, (value + 1) / 2)


def _add_exact_choice(
    board: Board, played: int, sampler: Sampler, rng: Random, prober: Prober
) -> None:
    """The search's step is the one to learn, unless it threw the result away."""
    if values := prober.step_values(board):
        best = max(values.values())
        if values[played] < best:
            played = rng.choice([step for step in values if values[step] == best])
        sampler.add_choice(board, played, [step for step in values if step != played])
