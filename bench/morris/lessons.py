"""Turns games from `bench.morris.selfplay` into what the tuner learns from."""

from array import array
from collections import defaultdict
from random import Random

import numpy as np

from bench.morris.fitting import fit_outcomes, sigmoid
from bench.morris.selfplay import Sample
from kmcore import Morris
from kmcore.morris.board import Board
from kmcore.morris.cues import cues_of
from kmcore.morris.features import features_of

STEPS_COMPARED = 16  # with each choice, itself included
_CHOICES_KEPT = 8000  # for each situation
_CHOICES_SEEN = 0.2  # the share that is looked at
_FOREGONE = 0.02  # with a smaller chance for either side, a choice says little
_DECIDED = 3000  # scores past this are left out of the scale
_DRAWISH_QUIET = 30  # later positions of a quiet spell are left out, as near repeats


class Lessons:
    """Each position's stage, counts and outlook, and the search's choices by situation."""

    def __init__(self, memory: float) -> None:
        self.stages, self.counts, self.targets = array("b"), array("h"), array("f")
        self.choices: dict[int, list[bytes]] = defaultdict(list)
        self._memory = memory
        self._rng = Random(0)

    def study(self, sample: Sample, points_per_logit: float) -> None:
        board = Morris(board=sample.board, position=sample.start)._board
        for step in sample.steps:
            board.push(step)
        chances = sigmoid(np.array(sample.scores) / points_per_logit).tolist()
        outlook = sample.gold_points
        for index in reversed(range(len(sample.steps))):
            board.pop()
            gold = board.turn == 1
            seen = chances[index] if gold else 1 - chances[index]
            explored = index in sample.explored
            outlook = seen if explored else seen + self._memory * (outlook - seen)
            if board.quiet > _DRAWISH_QUIET:
                continue
            if not board.owed:
                stage, counts = features_of(board)
                self.stages.append(stage)
                self.counts.fromlist(counts)
                self.targets.append(outlook if gold else 1 - outlook)
            in_doubt = min(seen, 1 - seen) > _FOREGONE
            if in_doubt and not explored and self._rng.random() < _CHOICES_SEEN:
                self._note_choice(board, sample.steps[index])

    def _note_choice(self, board: Board, chosen: int) -> None:
        situation, _ = cues_of(board, [chosen])
        if len(self.choices[situation]) < _CHOICES_KEPT:
            others = [step for step in board.legal_steps() if step != chosen]
            others = self._rng.sample(others, min(len(others), STEPS_COMPARED - 1))
            self.choices[situation].append(cues_of(board, [chosen, *others])[1])


def points_per_logit(samples: list[Sample]) -> float:
    """The scale on which the search's scores best predict results."""
    scores, points = array("f"), array("f")
    for sample in samples[:: 1 + len(samples) // 2000]:
        board = Morris(board=sample.board, position=sample.start)._board
        for step, score in zip(sample.steps, sample.scores, strict=True):
            if abs(score) < _DECIDED:
                scores.append(score / 100 * (1 if board.turn == 1 else -1))
                points.append(sample.gold_points)
            board.push(step)
    slope = fit_outcomes(np.array(scores)[:, None], np.array(points), np.zeros(1), 1)
    return 100 / float(slope[0])
