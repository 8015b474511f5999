"""AdamW and Muon, with a learning rate that warms up briefly and then falls linearly to zero."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]

_BETA_1, _BETA_2 = 0.9, 0.995
_WARM_UP_STEPS = 30
_MOMENTUM = 0.95
_NEWTON_SCHULZ = 3.4445, -4.775, 2.0315  # the quintic of Jordan and others, "Muon" (2024)
_NEWTON_SCHULZ_STEPS = 5


def _schedule(taken: int, steps: int) -> float:
    return min(1, (taken + 1) / _WARM_UP_STEPS) * (1 - taken / steps)


class AdamW:
    """Changes `parameters` in place. Only the second moment is bias-corrected."""

    def __init__(
        self,
        parameters: Parameters,
        decays: Mapping[str, float],
        learning_rate: float,
        steps: int,
        epsilon: float,
    ) -> None:
        self._parameters, self._decays = parameters, decays
        self._learning_rate, self._steps, self._epsilon = learning_rate, steps, epsilon
        self._means = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._squares = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._taken = 0

    def step(self, gradients: Parameters) -> None:
        rate = self._learning_rate * _schedule(self._taken, self._steps)
        self._taken += 1
        correction = (1 - _BETA_2**self._taken) ** 0.5
        for name, gradient in gradients.items():
            weights, mean, square = self._parameters[name], self._means[name], self._squares[name]
            mean += (1 - _BETA_1) * (gradient - mean)
            square += (1 - _BETA_2) * (gradient * gradient - square)
            weights *= 1 - rate * self._decays.get(name, 0)
            weights -= rate * correction * mean / (np.sqrt(square) + self._epsilon * correction)


class Muon:
    """Orthogonalised momentum, for stacks of square matrices. Changes `parameters` in place."""

    def __init__(
        self, parameters: Parameters, decay: float, learning_rate: float, steps: int
    ) -> None:
        self._parameters, self._decay = parameters, decay
        self._learning_rate, self._steps = learning_rate, steps
        self._momenta = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._taken = 0

    def step(self, gradients: Parameters) -> None:
        rate = self._learning_rate * _schedule(self._taken, self._steps)
        self._taken += 1
        for name, gradient in gradients.items():
            weights, momentum = self._parameters[name], self._momenta[name]
            momentum *= _MOMENTUM
            momentum += gradient
            weights *= 1 - rate * self._decay
            weights -= rate * _orthogonalise(gradient + _MOMENTUM * momentum)  # Nesterov


def _orthogonalise(matrices: Floats) -> Floats:
    """Newton-Schulz iteration, which brings every singular value near 1."""
    linear, cubic, quintic = _NEWTON_SCHULZ
    scaled: Floats = matrices / (np.linalg.norm(matrices, axis=(-2, -1), keepdims=True) + 1e-12)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = scaled @ scaled.swapaxes(-2, -1)
        scaled = linear * scaled + (cubic * gram + quintic * gram @ gram) @ scaled
    return scaled
