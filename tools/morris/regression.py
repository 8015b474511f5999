"""Logistic and softmax regression by Newton's method, with an L2 penalty toward a prior."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_ITERATIONS = 10
_TOLERANCE = 0.03
_MAX_STEP = 1.5  # in logits; an undamped Newton step can overshoot from far away


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def logistic_regression(features: Floats, targets: Floats, prior: Floats, l2: float) -> Floats:
    """Weights for which sigmoid(features @ weights) has the least cross-entropy with `targets`."""

    def derivatives(weights: Floats) -> tuple[Floats, Floats]:
        p = sigmoid(features @ weights)
        return features.T @ (p - targets), (features.T * (p * (1 - p))) @ features

    return _newton(derivatives, prior, l2)


def softmax_regression(features: Floats, mask: Floats, prior: Floats, l2: float) -> Floats:
    """Weights whose softmax picks the first of each row of steps. `mask` is 0 for padding."""

    def derivatives(weights: Floats) -> tuple[Floats, Floats]:
        logits = features @ weights
        p = np.exp(logits - logits.max(axis=1, keepdims=True)) * mask
        p /= p.sum(axis=1, keepdims=True)
        weighted = features * p[:, :, None]
        means = weighted.sum(axis=1)
        squares = weighted.reshape(-1, len(weights)).T @ features.reshape(-1, len(weights))
        return (means - features[:, 0]).sum(axis=0), squares - means.T @ means

    return _newton(derivatives, prior, l2)


def _newton(
    derivatives: Callable[[Floats], tuple[Floats, Floats]], prior: Floats, l2: float
) -> Floats:
    weights = np.zeros(len(prior))
    for _ in range(_ITERATIONS):
        gradient, hessian = derivatives(weights.astype(np.float32))
        step = np.linalg.solve(hessian + l2 * np.eye(len(prior)), gradient + l2 * (weights - prior))
        longest = np.abs(step).max()
        weights -= step / max(1, longest / _MAX_STEP)
        if longest < _TOLERANCE:
            break
    return weights
