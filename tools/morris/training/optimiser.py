"""AdamW, with a learning rate that warms up briefly and then falls linearly to zero."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]

_BETA_1, _BETA_2 = 0.9, 0.995
_WARM_UP_STEPS = 30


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
        schedule = min(1, (self._taken + 1) / _WARM_UP_STEPS) * (1 - self._taken / self._steps)
        rate = self._learning_rate * schedule
        self._taken += 1
        correction = (1 - _BETA_2**self._taken) ** 0.5
        for name, gradient in gradients.items():
            weights, mean, square = self._parameters[name], self._means[name], self._squares[name]
            mean += (1 - _BETA_1) * (gradient - mean)
            square += (1 - _BETA_2) * (gradient * gradient - square)
            weights *= 1 - rate * self._decays.get(name, 0)
            weights -= rate * correction * mean / (np.sqrt(square) + self._epsilon * correction)
