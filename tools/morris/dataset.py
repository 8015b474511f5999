"""Turns self-play games into training data for the evaluation and the policy."""

from array import array
from collections import defaultdict
from random import Random

import numpy as np

from kmcore import Morris
from kmcore.morris.eval.features import features_of
from kmcore.morris.ordering.policy_features import policy_features_of
from kmcore.morris.rules.board import Board
from tools.morris.regression import logistic_regression, sigmoid
from tools.morris.selfplay import SelfPlayGame

STEPS_PER_CHOICE = 16  # the search's step, and negative samples
_MAX_CHOICES = 8000  # for each policy bucket
_CHOICE_SAMPLE_RATE = 0.2
_MIN_WIN_PROBABILITY = 0.02  # with less for either side, a choice says little
_MAX_SCALED_SCORE = 3000  # scores past this are left out of the scale
_MAX_NO_PROGRESS = 30  # later positions of a spell without progress are near duplicates


class Dataset:
    """Each position's stage, features and TD(λ) target, and the search's choices by bucket."""

    def __init__(self, td_lambda: float) -> None:
        self.stages, self.counts, self.targets = array("b"), array("h"), array("f")
        self.choices: dict[int, list[bytes]] = defaultdict(list)
        self._td_lambda = td_lambda
        self._rng = Random(0)

    def add(self, game: SelfPlayGame, points_per_logit: float) -> None:
        """λ-returns are summed backward from the result, and cut at each exploratory step."""
        board = Morris(board=game.board, position=game.start)._board
        for step in game.steps:
            board.push(step)
        win_probabilities = sigmoid(np.array(game.scores) / points_per_logit).tolist()
        target = game.gold_points
        for ply in reversed(range(len(game.steps))):
            board.pop()
            gold = board.turn == 1
            value = win_probabilities[ply] if gold else 1 - win_probabilities[ply]
            explored = ply in game.explored
            target = value if explored else value + self._td_lambda * (target - value)
            if board.quiet > _MAX_NO_PROGRESS:
                continue
            if not board.owed:
                stage, counts = features_of(board)
                self.stages.append(stage)
                self.counts.fromlist(counts)
                self.targets.append(target if gold else 1 - target)
            undecided = min(value, 1 - value) > _MIN_WIN_PROBABILITY
            if undecided and not explored and self._rng.random() < _CHOICE_SAMPLE_RATE:
                self._add_choice(board, game.steps[ply])

    def _add_choice(self, board: Board, chosen: int) -> None:
        bucket, _ = policy_features_of(board, [chosen])
        if len(self.choices[bucket]) < _MAX_CHOICES:
            others = [step for step in board.legal_steps() if step != chosen]
            others = self._rng.sample(others, min(len(others), STEPS_PER_CHOICE - 1))
            self.choices[bucket].append(policy_features_of(board, [chosen, *others])[1])


def points_per_logit(games: list[SelfPlayGame]) -> float:
    """The sigmoid's scale, as in Texel tuning: that on which scores best predict results."""
    scores, points = array("f"), array("f")
    for game in games[:: 1 + len(games) // 2000]:
        board = Morris(board=game.board, position=game.start)._board
        for step, score in zip(game.steps, game.scores, strict=True):
            if abs(score) < _MAX_SCALED_SCORE:
                scores.append(score / 100 * (1 if board.turn == 1 else -1))
                points.append(game.gold_points)
            board.push(step)
    slope = logistic_regression(np.array(scores)[:, None], np.array(points), np.zeros(1), 1)
    return 100 / float(slope[0])
