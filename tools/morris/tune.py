"""Fits a board's weights to games from `tools.morris.selfplay`.

The evaluation is trained by TD(lambda), on a blend of the game's later search scores and its
result. The move-ordering policy is trained to predict the search's choice.
"""

import argparse
import json
from pathlib import Path

import msgspec
import numpy as np

from kmcore.morris.eval.features import INPUT_BUCKET_OF_STAGE, Feature
from kmcore.morris.eval.weights import (
    FEATURES,
    INPUT_BUCKETS,
    INPUTS,
    NEURONS,
    SIDES,
    STAGES,
    Matrix,
)
from kmcore.morris.ordering.weights import POLICY_FEATURES
from kmcore.morris.search.networks import Weights
from tools.morris.dataset import STEPS_PER_CHOICE, Dataset, points_per_logit
from tools.morris.export import weight_modules
from tools.morris.priors import untuned_weights
from tools.morris.regression import Floats, softmax_regression
from tools.morris.selfplay import SelfPlayGame
from tools.morris.trainer import Counts, Network, train_network

# Quantisation. The first is set so that a piece is worth about 100 while the pieces are many.
_POINTS_PER_LOGIT = {"cube": 350, "classic": 100}
_WEIGHTS_PER_POINT = 10
_OUTPUT_SCALE = 1024
_ACCUMULATOR_RANGE = 8000  # over the training data: a quarter of what an int16 can hold
_POLICY_SCALE = 100

_POLICY_L2 = 5
_MIN_MOTIF_LOGIT = 0.3  # a smaller weight is pruned, as not worth its time in the search
_CLASSIC_MOTIFS = ("our_support", "our_threat", "their_threat")


def fit_evaluation(data: Dataset, board: str, epochs: float) -> tuple[Matrix, Matrix]:
    """The `linear` and `hidden` parts of Weights. Each input bucket is trained on its own."""
    scale = _WEIGHTS_PER_POINT * _POINTS_PER_LOGIT[board]
    active = np.array([board == "cube" or each <= Feature.FORKS for each in FEATURES.values()])
    is_input = np.isin(list(FEATURES), INPUTS)[active]
    # The columns of TERMS, in the order of the network's terms.
    columns = np.append(0, 1 + 3 * np.flatnonzero(active) + np.arange(3)[:, None])
    prior = np.array(untuned_weights().linear[0])[columns]
    linear = np.zeros_like(untuned_weights().linear, float)
    linear[:, columns] = prior
    inputs = np.zeros((len(INPUT_BUCKETS), len(INPUTS), len(NEURONS)))
    heads = np.zeros((len(STAGES), 2, len(NEURONS)))  # each stage's biases and outputs
    all_counts = np.frombuffer(data.counts, np.int16).reshape(-1, len(FEATURES))
    for bucket in range(len(INPUT_BUCKETS)):
        rows = np.flatnonzero(np.array(INPUT_BUCKET_OF_STAGE)[data.stages] == bucket)
        if not len(rows):
            continue
        stages, numbers = np.unique(np.array(data.stages)[rows], return_inverse=True)
        counts, targets = all_counts[rows].compress(active, axis=1), np.array(data.targets)[rows]
        neurons = len(NEURONS) if board == "cube" else 0
        net = train_network(counts, numbers, targets, prior / scale, is_input, neurons, epochs)
        linear[np.ix_(stages, columns)] = net.linear.T * scale
        if neurons:
            quantisation = _ACCUMULATOR_RANGE / _max_preactivations(net, counts)
            inputs[bucket] = net.inputs[is_input] * quantisation
            # Bias correction, for the mean error of rounding the inputs.
            rounding = counts.mean(axis=0)[is_input] @ (inputs[bucket] - inputs[bucket].round())
            heads[stages, 0] = net.biases * quantisation + rounding
            heads[stages, 1] = net.outputs / quantisation * scale * _OUTPUT_SCALE
    hidden = np.vstack([inputs.reshape(-1, len(NEURONS)), heads.reshape(-1, len(NEURONS))])
    return _to_int16(linear), _to_int16(hidden.T)


def _max_preactivations(net: Network, counts: Counts) -> Floats:
    sums = np.abs(counts @ net.inputs + net.biases[0]).max(axis=0)
    most: Floats = np.maximum.reduce([sums, np.abs(net.biases).max(axis=0), np.ones_like(sums)])
    return most


def fit_policy(data: Dataset, board: str) -> Matrix:
    width = len(POLICY_FEATURES)
    logits = np.array(untuned_weights().policy) / _POLICY_SCALE
    is_motif = np.array([name.split("_")[1] in SIDES for name in POLICY_FEATURES])
    on_classic = np.array([name.endswith(_CLASSIC_MOTIFS) for name in POLICY_FEATURES])
    active = ~is_motif | on_classic | (board == "cube")
    logits *= active
    for bucket, choices in data.choices.items():
        padded = b"".join(choice.ljust(STEPS_PER_CHOICE * width, b"\0") for choice in choices)
        features = np.frombuffer(padded, np.int8).reshape(len(choices), STEPS_PER_CHOICE, width)
        lengths = np.array([len(choice) // width for choice in choices])
        mask = (np.arange(STEPS_PER_CHOICE) < lengths[:, None]).astype(np.float32)
        used = features.any(axis=(0, 1)) & active
        weights = logits[bucket]
        weights[used] = softmax_regression(
            features.compress(used, axis=2).astype(np.float32), mask, weights[used], _POLICY_L2
        )
        weights[is_motif & (np.abs(weights) < _MIN_MOTIF_LOGIT)] = 0
    return _to_int16(logits * _POLICY_SCALE)


def _to_int16(weights: Floats) -> Matrix:
    return [[round(weight) for weight in row] for row in weights.clip(-32000, 32000)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="the best first")
    parser.add_argument(
        "--td-lambda", "--memory", type=float, default=0.9, help="1 learns from results alone"
    )
    parser.add_argument("--epochs", type=float, default=14, help="passes over the positions")
    parser.add_argument("--output", type=Path, help="for a match, instead of the engine's own")
    args = parser.parse_args()
    data = Dataset(args.td_lambda)
    for path in args.games:
        games = msgspec.json.Decoder(SelfPlayGame).decode_lines(path.read_bytes())
        scale = points_per_logit(games)
        print(f"{path}: {len(games)} games, {scale:.0f} points a logit")
        for game in games:
            data.add(game, scale)
    board = games[0].board
    weights = Weights(*fit_evaluation(data, board, args.epochs), fit_policy(data, board))
    if args.output:
        args.output.write_text(json.dumps(weights))
    else:
        for path, source in weight_modules(board, weights).items():
            path.write_text(source)


if __name__ == "__main__":
    main()
