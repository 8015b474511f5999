"""Fits a board's weights to games from `bench.morris.selfplay`.

The evaluation learns to predict a blend of the scores that came later in the game and of its
result (temporal-difference learning). The step ordering learns to predict the search's choice.
"""

import argparse
import json
from array import array
from collections import defaultdict
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from bench.morris.fitting import Floats, fit_choices, fit_outcomes, sigmoid
from bench.morris.selfplay import Sample
from bench.morris.tables import as_module
from bench.morris.untuned import untuned_weights
from kmcore import Morris
from kmcore.morris import weights as tables
from kmcore.morris.board import Board
from kmcore.morris.cues import cues_of
from kmcore.morris.features import features_of
from kmcore.morris.weights import CUES, FEATURES, STAGES, Weights

# The scale of scores, set so that a piece is worth about 100 while the pieces are many.
_POINTS_PER_LOGIT = {"cube": 350, "classic": 100}
_WEIGHTS_PER_POINT = 10
_LOGIT = 100  # what a factor of e weighs in the ordering
_FAINTEST_MARK = 0.3  # in logits; a fainter one is not worth its time in the search
_EVALUATION_PULL, _ORDERING_PULL = 15, 3
_RARE_PULL = 100
# Each leans on a commoner stage, which comes before it.
_RARE_STAGES = {"s_b": "s_s", "b_s": "s_s", "b_b": "s_s", "b_f": "s_f", "f_b": "f_s"}
_STEPS_COMPARED = 20  # with each choice, itself included
_CHOICES_KEPT = 6000  # for each situation
_CHOICES_SEEN = 0.2  # the share that is looked at
_FOREGONE = 0.02  # with a smaller chance for either side, a choice says little
_DECIDED = 3000  # scores past this are left out of the scale
_DRAWISH_QUIET = 30  # later positions of a quiet spell are left out, as near repeats


class Lessons:
    """What the games show, sorted by stage and by situation."""

    def __init__(self, memory: float) -> None:
        self.features: dict[int, array[int]] = defaultdict(lambda: array("h"))
        self.targets: dict[int, list[float]] = defaultdict(list)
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
                self.features[stage].extend(counts)
                self.targets[stage].append(outlook if gold else 1 - outlook)
            in_doubt = min(seen, 1 - seen) > _FOREGONE
            if in_doubt and not explored and self._rng.random() < _CHOICES_SEEN:
                self._note_choice(board, sample.steps[index])

    def _note_choice(self, board: Board, chosen: int) -> None:
        situation, _ = cues_of(board, [chosen])
        if len(self.choices[situation]) < _CHOICES_KEPT:
            others = [step for step in board.legal_steps() if step != chosen]
            others = self._rng.sample(others, min(len(others), _STEPS_COMPARED - 1))
            self.choices[situation].append(cues_of(board, [chosen, *others])[1])


def _points_per_logit(samples: list[Sample]) -> float:
    """The scale on which the search's scores best predict results."""
    scores, points = array("f"), array("f")
    for sample in samples[:: 1 + len(samples) // 1000]:
        board = Morris(board=sample.board, position=sample.start)._board
        for step, score in zip(sample.steps, sample.scores, strict=True):
            if abs(score) < _DECIDED:
                scores.append(score / 100 * (1 if board.turn == 1 else -1))
                points.append(sample.gold_points)
            board.push(step)
    slope = fit_outcomes(np.array(scores)[:, None], np.array(points), np.zeros(1), 1)
    return 100 / float(slope[0])


def fit_evaluation(lessons: Lessons, board: str) -> list[list[int]]:
    scale = _WEIGHTS_PER_POINT * _POINTS_PER_LOGIT[board]
    logits = np.array(untuned_weights().evaluation) / scale
    for stage, targets in sorted(lessons.targets.items()):
        features = np.array(lessons.features[stage], np.float32).reshape(len(targets), -1)
        outcomes = np.array(targets, np.float32)
        prior, pull = logits[stage], _EVALUATION_PULL
        if STAGES[stage] in _RARE_STAGES:
            prior, pull = logits[STAGES.index(_RARE_STAGES[STAGES[stage]])], _RARE_PULL
        logits[stage] = fit_outcomes(features, outcomes, prior, pull)
    seen = [np.frombuffer(counts, np.int16) for counts in lessons.features.values()]
    ever = np.any([counts.reshape(-1, len(FEATURES)).any(axis=0) for counts in seen], axis=0)
    # On the cube even a feature that no game showed can come up, and so keeps its prior.
    return _rounded(logits * scale * (ever | (board == "cube")))


def fit_ordering(lessons: Lessons) -> list[list[int]]:
    logits = np.array(untuned_weights().ordering) / _LOGIT
    is_pattern = np.array(["_to_" in name for name in CUES])
    for situation, choices in lessons.choices.items():
        padded = b"".join(choice.ljust(_STEPS_COMPARED * len(CUES), b"\0") for choice in choices)
        cues = np.frombuffer(padded, np.int8).reshape(len(choices), _STEPS_COMPARED, len(CUES))
        counts = np.array([len(choice) // len(CUES) for choice in choices])
        offered = (np.arange(_STEPS_COMPARED) < counts[:, None]).astype(np.float32)
        weights = np.ones(len(CUES)) * cues.any(axis=(0, 1))
        for _ in range(2):  # the second time without the faint marks
            used = (weights != 0) & (is_pattern | (np.abs(weights) >= _FAINTEST_MARK))
            weights[~used] = 0
            weights[used] = fit_choices(
                cues[:, :, used].astype(np.float32),
                offered,
                logits[situation, used],
                _ORDERING_PULL,
            )
        logits[situation] = weights
    return _rounded(logits * _LOGIT)


def _rounded(weights: Floats) -> list[list[int]]:
    return [[round(weight) for weight in row] for row in weights.clip(-32000, 32000)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="the best first")
    parser.add_argument("--memory", type=float, default=0.98, help="1 learns from results alone")
    parser.add_argument("--output", type=Path, help="for a match, instead of the engine's own")
    args = parser.parse_args()
    lessons = Lessons(args.memory)
    for path in args.games:
        samples = msgspec.json.Decoder(Sample).decode_lines(path.read_bytes())
        points_per_logit = _points_per_logit(samples)
        print(f"{path}: {len(samples)} games, {points_per_logit:.0f} points a logit")
        for sample in samples:
            lessons.study(sample, points_per_logit)
    board = samples[0].board
    weights = Weights(fit_evaluation(lessons, board), fit_ordering(lessons))
    if args.output:
        args.output.write_text(json.dumps(weights))
    else:
        Path(tables.__file__).with_name(f"{board}.py").write_text(as_module(board, weights))


if __name__ == "__main__":
    main()
