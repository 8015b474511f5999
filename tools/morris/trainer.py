"""Trains one input bucket's evaluation: mini-batch AdamW on cross-entropy, with a linear decay."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.morris.regression import Floats, sigmoid

Counts = NDArray[np.integer]

_BATCH_SIZE = 1024
_MIN_BATCHES = 1200
_LEARNING_RATE = 0.008
_BETA_1, _BETA_2 = 0.9, 0.995
_WEIGHT_DECAY = 0.1
# Each stage learns an offset from shared weights. Its decay keeps a rare stage near the others.
_STAGE_DECAY = 5 * _WEIGHT_DECAY
_STD_OFFSET = 0.5  # so that standardising does not blow up a rare feature
_SAMPLE_SIZE = 50_000  # of positions, for each term's mean and deviation


class Network(NamedTuple):
    """In logits. The activation is min(x, 0), a negated ReLU, as in the engine."""

    linear: Floats  # by term and stage
    inputs: Floats  # by feature and neuron
    biases: Floats  # by stage and neuron
    outputs: Floats  # likewise


def terms_of(counts: Counts) -> Floats:
    """1, then the counts, then the counts clipped at one, and then at two."""
    ones = np.ones((len(counts), 1), np.int16)
    return np.hstack([ones, counts, counts.clip(max=1), counts.clip(max=2)], dtype=np.float32)


def train_network(
    counts: Counts,
    stages: Counts,
    targets: Floats,
    prior: Floats,
    is_input: NDArray[np.bool_],
    neurons: int,
    epochs: float,
) -> Network:
    """`stages` count from 0. `prior` weighs each term, and `is_input` masks the hidden layer."""
    rng = np.random.default_rng(0)
    sample = terms_of(counts[rng.integers(len(counts), size=_SAMPLE_SIZE)])
    means, scales = sample.mean(axis=0), 1 / (sample.std(axis=0) + _STD_OFFSET)
    means[0], scales[0] = 0, 1
    raw = slice(1, 1 + len(is_input))
    identity = np.eye(stages.max() + 1, dtype=np.float32)
    shared = np.zeros((len(prior), 1), np.float32)
    net = Network(
        linear=np.zeros((len(prior), len(identity)), np.float32),
        inputs=rng.normal(0, 0.1, (len(is_input), neurons)).astype(np.float32) * is_input[:, None],
        biases=np.zeros((len(identity), neurons), np.float32),
        outputs=np.tile(rng.normal(0, 0.1, neurons), (len(identity), 1)).astype(np.float32),
    )
    decays = [_WEIGHT_DECAY / 4, _STAGE_DECAY, _WEIGHT_DECAY, 0, _WEIGHT_DECAY]
    optimiser = _AdamW([shared, *net], decays)
    batches = max(_MIN_BATCHES, int(epochs * len(counts) / _BATCH_SIZE))
    offset = (prior / scales).astype(np.float32)[:, None]
    for batch in range(batches):
        rows = rng.integers(len(counts), size=min(_BATCH_SIZE, len(counts)))
        terms, one_hot = terms_of(counts[rows]), identity[stages[rows]]
        terms -= means
        terms *= scales

        # The forward pass.
        hidden = np.minimum(terms[:, raw] @ net.inputs + one_hot @ net.biases, 0)
        outputs = one_hot @ net.outputs
        logits = (terms @ (offset + shared + net.linear) * one_hot).sum(1)
        logits = logits + (hidden * outputs).sum(1)

        # Backpropagation.
        errors = (sigmoid(logits) - targets[rows])[:, None] / len(rows)
        by_stage, by_neuron = errors * one_hot, errors * outputs * (hidden < 0)
        by_term = terms.T @ by_stage
        gradients = [
            by_term.sum(1, keepdims=True),
            by_term,
            terms[:, raw].T @ by_neuron * is_input[:, None],
            one_hot.T @ by_neuron,
            by_stage.T @ hidden,
        ]
        optimiser.step(gradients, _LEARNING_RATE * (1 - batch / batches))

    # Fold the standardisation into the weights.
    linear = (offset + shared + net.linear) * scales[:, None]
    linear[0] -= means @ linear
    inputs = net.inputs * scales[raw, None]
    return Network(linear, inputs, net.biases - means[raw] @ inputs, net.outputs)


class _AdamW:
    """Only the second moment is bias-corrected, which acts as a short warm-up."""

    def __init__(self, parameters: list[Floats], decays: list[float]) -> None:
        self._groups = [
            (weights, np.zeros_like(weights), np.zeros_like(weights), decay)
            for weights, decay in zip(parameters, decays, strict=True)
        ]
        self._steps = 0

    def step(self, gradients: list[Floats], learning_rate: float) -> None:
        self._steps += 1
        for (weights, mean, square, decay), gradient in zip(self._groups, gradients, strict=True):
            mean += (1 - _BETA_1) * (gradient - mean)
            square += (1 - _BETA_2) * (gradient * gradient - square)
            rms = np.sqrt(square / (1 - _BETA_2**self._steps)) + 1e-6
            weights -= learning_rate * (mean / rms + decay * weights)
