"""A board's two networks in training: fitting, checkpoints, and the weights for the engine."""

from pathlib import Path

import numpy as np
from scipy.special import expit

from kmcore.morris.values import BoardName
from kmcore.morris.weights import Weights
from tools.morris.training import policy, value
from tools.morris.training.factorisation import Numbers
from tools.morris.training.quantise import quantise_policy, quantise_value
from tools.morris.training.samples import Samples
from tools.optimiser import AdamW

_BATCH_SIZE = 8192
_POLICY_FACTOR = 2.5  # the policy takes this many times the learning rate, and the epochs
_MIN_BATCHES = 60
_SAMPLE_SIZE = 50_000  # of positions or choices, for a mean


class Model:
    def __init__(self, board: BoardName) -> None:
        self._board = board
        self.value, self.policy = value.ValueNetwork(board), policy.PolicyNetwork(board)
        self.commands: list[str] = []  # that have trained it
        self._is_trained = False

    def fit(self, samples: Samples, epochs: float, learning_rate: float) -> None:
        """Mini-batch gradient descent, from the weights as they are."""
        rng = np.random.default_rng(len(samples.targets))
        if not self._is_trained:
            self.value.standardise(rng.choice(samples.inputs, _SAMPLE_SIZE))
        self._is_trained = True

        plan = _batches(len(samples.targets), epochs, rng)
        optimiser = AdamW(self.value.parameters, value.DECAYS, learning_rate, len(plan), 1e-6)
        for rows in plan:
            optimiser.step(self.value.gradients(samples.inputs[rows], samples.targets[rows]))

        plan = _batches(len(samples.sizes), _POLICY_FACTOR * epochs, rng)
        rate = _POLICY_FACTOR * learning_rate
        optimiser = AdamW(self.policy.parameters, policy.DECAYS, rate, len(plan), 1e-4)
        for rows in plan:
            optimiser.step(self.policy.gradients(*(column[rows] for column in samples[2:])))

    def describe_fit(self, samples: Samples) -> str:
        """This shows overfitting only on samples that it has not been fitted to."""
        positions = slice(None, None, 1 + len(samples.targets) // _SAMPLE_SIZE)
        errors = expit(self.value.logits(samples.inputs[positions])) - samples.targets[positions]
        choices = slice(None, None, 1 + len(samples.sizes) // _SAMPLE_SIZE)
        chances = self.policy.probabilities(*(column[choices] for column in samples[2:]))
        return (
            f"value error {np.mean(errors**2) ** 0.5:.4f}, "
            f"policy loss {-np.log(chances[:, 0]).mean():.3f} "
            f"and accuracy {np.mean(chances.argmax(axis=1) == 0):.1%}"
        )

    def weights(self) -> Weights:
        return Weights(
            **quantise_value(self.value, value.POINTS_PER_LOGIT[self._board]),
            policy=quantise_policy(self.policy),
            commands="".join(f"{command}\n" for command in self.commands).encode(),
        )

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part.npz")
        arrays = self.value.parameters | self.policy.parameters
        np.savez(unfinished, allow_pickle=False, commands=np.array(self.commands, str), **arrays)
        unfinished.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            for name, values in (self.value.parameters | self.policy.parameters).items():
                values[:] = saved[name]
            self.commands, self._is_trained = saved["commands"].tolist(), True


def _batches(count: int, epochs: float, rng: np.random.Generator) -> Numbers:
    """Each row holds the numbers of one batch's samples, sorted so that reading them is quick."""
    steps = max(_MIN_BATCHES, int(epochs * count / _BATCH_SIZE))
    return np.sort(np.resize(rng.permutation(count), (steps, min(_BATCH_SIZE, count))))
