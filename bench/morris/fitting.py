"""Two regressions of the tuner, each by Newton's method with a pull toward a prior."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_ROUNDS = 10
_CLOSE_ENOUGH = 0.03
_LONGEST_STRIDE = 1.5  # in logits; a full Newton step can overshoot from far away


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def fit_outcomes(features: Floats, targets: Floats, prior: Floats, pull: float) -> Floats:
    """Weights for which sigmoid(features @ weights) is nearest to `targets`."""

    def slopes(weights: Floats) -> tuple[Floats, Floats]:
        chances = sigmoid(features @ weights)
        return features.T @ (chances - targets), (features.T * (chances * (1 - chances))) @ features

    return _descend(slopes, prior, pull)


def fit_choices(cues: Floats, offered: Floats, prior: Floats, pull: float) -> Floats:
    """Weights whose softmax picks the first of each row of steps. `offered` is 0 for padding."""

    def slopes(weights: Floats) -> tuple[Floats, Floats]:
        logits = cues @ weights
        chances = np.exp(logits - logits.max(axis=1, keepdims=True)) * offered
        chances /= chances.sum(axis=1, keepdims=True)
        weighted = cues * chances[:, :, None]
        means = weighted.sum(axis=1)
        squares = weighted.reshape(-1, len(weights)).T @ cues.reshape(-1, len(weights))
        return (means - cues[:, 0]).sum(axis=0), squares - means.T @ means

    return _descend(slopes, prior, pull)


def _descend(
    slopes: Callable[[Floats], tuple[Floats, Floats]], prior: Floats, pull: float
) -> Floats:
    weights = np.zeros(len(prior))
    for _ in range(_ROUNDS):
        gradient, curvature = slopes(weights.astype(np.float32))
        stride = np.linalg.solve(
            curvature + pull * np.eye(len(prior)), gradient + pull * (weights - prior)
        )
        longest = np.abs(stride).max()
        weights -= stride / max(1, longest / _LONGEST_STRIDE)
        if longest < _CLOSE_ENOUGH:
            break
    return weights
