"""Fits a board's weights to games from `bench.morris.selfplay`.

The evaluation learns to predict a blend of the scores that came later in the game and of its
result (temporal-difference learning). The step ordering learns to predict the search's choice.
"""

import argparse
import json
from pathlib import Path

import msgspec
import numpy as np

from bench.morris.fitting import Floats, fit_choices
from bench.morris.lessons import STEPS_COMPARED, Lessons, points_per_logit
from bench.morris.network import Counts, Network, fit_network
from bench.morris.selfplay import Sample
from bench.morris.tables import as_module
from bench.morris.untuned import untuned_weights
from kmcore.morris import weights as tables
from kmcore.morris.features import PHASE_OF_STAGE, Feature
from kmcore.morris.weights import CUES, FEATURES, INPUTS, PHASES, STAGES, UNITS, Weights

# The scale of scores, set so that a piece is worth about 100 while the pieces are many.
_POINTS_PER_LOGIT = {"cube": 350, "classic": 100}
_WEIGHTS_PER_POINT = 10
_OUTPUT_UNIT = 1024
_UNIT_RANGE = 8000  # of a unit's sum in the games: a quarter of what its 16 bits can hold
_LOGIT = 100  # what a factor of e weighs in the ordering
_FAINTEST_MARK = 0.3  # in logits; a fainter one is not worth its time in the search
_ORDERING_PULL = 5
_CLASSIC_MARKS = ("own_approach", "own_threat", "foe_threat")


def fit_evaluation(
    lessons: Lessons, board: str, epochs: float
) -> tuple[list[list[int]], list[list[int]]]:
    """The `evaluation` and the `units` of Weights."""
    scale = _WEIGHTS_PER_POINT * _POINTS_PER_LOGIT[board]
    is_common = np.array([Feature[name[4:].upper()] <= Feature.FORKS for name in FEATURES])
    counted = is_common | (board == "cube")
    read = np.isin(FEATURES, INPUTS)[counted]
    # The columns of TERMS, in the order of the network's terms.
    columns = np.append(0, 1 + 3 * np.flatnonzero(counted) + np.arange(3)[:, None])
    prior = np.array(untuned_weights().evaluation[0])[columns]
    evaluation = np.zeros_like(untuned_weights().evaluation, float)
    evaluation[:, columns] = prior
    inputs = np.zeros((len(PHASES), len(INPUTS), len(UNITS)))
    ends = np.zeros((len(STAGES), 2, len(UNITS)))
    counts = np.frombuffer(lessons.counts, np.int16).reshape(-1, len(FEATURES))
    for phase in range(len(PHASES)):
        rows = np.flatnonzero(np.array(PHASE_OF_STAGE)[lessons.stages] == phase)
        if not len(rows):
            continue
        stages, numbers = np.unique(np.array(lessons.stages)[rows], return_inverse=True)
        seen, targets = counts[rows].compress(counted, axis=1), np.array(lessons.targets)[rows]
        units = len(UNITS) if board == "cube" else 0
        net = fit_network(seen, numbers, targets, prior / scale, read, units, epochs)
        evaluation[np.ix_(stages, columns)] = net.terms.T * scale
        if units:
            fineness = _UNIT_RANGE / _reach_of_units(net, seen)
            inputs[phase] = net.inputs[read] * fineness
            # The biases make up for the rounding of the inputs.
            rounding = seen.mean(axis=0)[read] @ (inputs[phase] - inputs[phase].round())
            ends[stages, 0] = net.biases * fineness + rounding
            ends[stages, 1] = net.outputs / fineness * scale * _OUTPUT_UNIT
    links = np.vstack([inputs.reshape(-1, len(UNITS)), ends.reshape(-1, len(UNITS))])
    return _rounded(evaluation), _rounded(links.T)


def _reach_of_units(net: Network, counts: Counts) -> Floats:
    sums = np.abs(counts @ net.inputs + net.biases[0]).max(axis=0)
    reach: Floats = np.maximum.reduce([sums, np.abs(net.biases).max(axis=0), np.ones_like(sums)])
    return reach


def fit_ordering(lessons: Lessons, board: str) -> list[list[int]]:
    logits = np.array(untuned_weights().ordering) / _LOGIT
    is_mark = np.array([name.split("_")[1] in ("own", "foe") for name in CUES])
    looked_for = np.array([board == "cube" or name.endswith(_CLASSIC_MARKS) for name in CUES])
    logits *= ~is_mark | looked_for
    for situation, choices in lessons.choices.items():
        padded = b"".join(choice.ljust(STEPS_COMPARED * len(CUES), b"\0") for choice in choices)
        cues = np.frombuffer(padded, np.int8).reshape(len(choices), STEPS_COMPARED, len(CUES))
        counts = np.array([len(choice) // len(CUES) for choice in choices])
        offered = (np.arange(STEPS_COMPARED) < counts[:, None]).astype(np.float32)
        used = cues.any(axis=(0, 1)) & (~is_mark | looked_for)
        weights = logits[situation]
        weights[used] = fit_choices(
            cues.compress(used, axis=2).astype(np.float32), offered, weights[used], _ORDERING_PULL
        )
        weights[is_mark & (np.abs(weights) < _FAINTEST_MARK)] = 0
    return _rounded(logits * _LOGIT)


def _rounded(weights: Floats) -> list[list[int]]:
    return [[round(weight) for weight in row] for row in weights.clip(-32000, 32000)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="the best first")
    parser.add_argument("--memory", type=float, default=0.9, help="1 learns from results alone")
    parser.add_argument("--epochs", type=float, default=14, help="passes over the positions")
    parser.add_argument("--output", type=Path, help="for a match, instead of the engine's own")
    args = parser.parse_args()
    lessons = Lessons(args.memory)
    for path in args.games:
        samples = msgspec.json.Decoder(Sample).decode_lines(path.read_bytes())
        scale = points_per_logit(samples)
        print(f"{path}: {len(samples)} games, {scale:.0f} points a logit")
        for sample in samples:
            lessons.study(sample, scale)
    board = samples[0].board
    weights = Weights(*fit_evaluation(lessons, board, args.epochs), fit_ordering(lessons, board))
    if args.output:
        args.output.write_text(json.dumps(weights))
    else:
        Path(tables.__file__).with_name(f"{board}.py").write_text(as_module(board, weights))


if __name__ == "__main__":
    main()
