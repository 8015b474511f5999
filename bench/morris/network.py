"""Fits the evaluation of one phase, by stochastic gradient descent with Adam's step sizes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.morris.fitting import Floats, sigmoid

Counts = NDArray[np.integer]

_BATCH = 1024
_FEWEST_BATCHES = 1200
_FIRST_RATE = 0.008
_MOMENTUM, _MEMORY = 0.9, 0.995
_DECAY = 0.1
_STAGE_DECAY = 5 * _DECAY  # of what sets a stage apart, so that a rare one leans on its phase
_LEAST_SPREAD = 0.5
_SAMPLE = 50_000  # enough positions to tell each count's range


class Network(NamedTuple):
    """In logits. A unit adds the weighted sum of its inputs, if negative, times its output."""

    terms: Floats  # by term and stage
    inputs: Floats  # by count and unit
    biases: Floats  # by stage and unit
    outputs: Floats  # likewise


def terms_of(counts: Counts) -> Floats:
    """1, then the counts, then the counts capped at one, and then at two."""
    ones = np.ones((len(counts), 1), np.int16)
    return np.hstack([ones, counts, counts.clip(max=1), counts.clip(max=2)], dtype=np.float32)


def fit_network(
    counts: Counts,
    stages: Counts,
    targets: Floats,
    prior: Floats,
    read: NDArray[np.bool_],
    units: int,
    epochs: float,
) -> Network:
    """`stages` count from 0. `prior` weighs each term, and the units `read` some counts."""
    rng = np.random.default_rng(0)
    sample = terms_of(counts[rng.integers(len(counts), size=_SAMPLE)])
    means, scales = sample.mean(axis=0), 1 / (sample.std(axis=0) + _LEAST_SPREAD)
    means[0], scales[0] = 0, 1
    raw = slice(1, 1 + len(read))
    choices = np.eye(stages.max() + 1, dtype=np.float32)
    shared = np.zeros((len(prior), 1), np.float32)
    net = Network(
        terms=np.zeros((len(prior), len(choices)), np.float32),
        inputs=rng.normal(0, 0.1, (len(read), units)).astype(np.float32) * read[:, None],
        biases=np.zeros((len(choices), units), np.float32),
        outputs=np.tile(rng.normal(0, 0.1, units), (len(choices), 1)).astype(np.float32),
    )
    adam = _Adam([shared, *net], [_DECAY / 4, _STAGE_DECAY, _DECAY, 0, _DECAY])
    batches = max(_FEWEST_BATCHES, int(epochs * len(counts) / _BATCH))
    offset = (prior / scales).astype(np.float32)[:, None]
    for batch in range(batches):
        rows = rng.integers(len(counts), size=min(_BATCH, len(counts)))
        terms, chosen = terms_of(counts[rows]), choices[stages[rows]]
        terms -= means
        terms *= scales
        active = np.minimum(terms[:, raw] @ net.inputs + chosen @ net.biases, 0)
        outputs = chosen @ net.outputs
        logits = (terms @ (offset + shared + net.terms) * chosen).sum(1) + (active * outputs).sum(1)
        errors = (sigmoid(logits) - targets[rows])[:, None] / len(rows)
        by_stage, by_unit = errors * chosen, errors * outputs * (active < 0)
        by_term = terms.T @ by_stage
        by_input = terms[:, raw].T @ by_unit * read[:, None]
        slopes = [by_term, by_input, chosen.T @ by_unit, by_stage.T @ active]
        adam.descend([by_term.sum(1, keepdims=True), *slopes], _FIRST_RATE * (1 - batch / batches))

    terms = (offset + shared + net.terms) * scales[:, None]
    terms[0] -= means @ terms
    inputs = net.inputs * scales[raw, None]
    return Network(terms, inputs, net.biases - means[raw] @ inputs, net.outputs)


class _Adam:
    def __init__(self, weights: list[Floats], decays: list[float]) -> None:
        self._parts = [
            (part, np.zeros_like(part), np.zeros_like(part), decay)
            for part, decay in zip(weights, decays, strict=True)
        ]
        self._steps = 0

    def descend(self, slopes: list[Floats], rate: float) -> None:
        self._steps += 1
        for (weights, mean, square, decay), slope in zip(self._parts, slopes, strict=True):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _MEMORY) * (slope * slope - square)
            spread = np.sqrt(square / (1 - _MEMORY**self._steps)) + 1e-6
            weights -= rate * (mean / spread + decay * weights)
