"""Training samples for the evaluation and the policy."""

from array import array
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np

from kmcore import Morris
from kmcore.morris.eval.features import inputs_of
from kmcore.morris.ordering.policy_features import LAYOUT, policy_features_of
from kmcore.morris.rules.board import Board
from kmcore.morris.search.networks import networks_for
from kmcore.morris.values import BoardName
from tools.morris.training.factorisation import Numbers
from tools.morris.training.policy import STEPS_PER_CHOICE
from tools.optimiser import Floats

_STEP_SIZE = LAYOUT["terms"] + 2


class Samples(NamedTuple):
    inputs: Numbers  # by position, as `inputs_of` gives them
    targets: Floats  # the mover's expected result
    buckets: Numbers  # by choice
    choices: Numbers  # by choice and step, as `policy_features_of` gives them
    sizes: Numbers  # the steps of each choice that are not padding


def join_samples(parts: Iterable[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


class Sampler:
    """Collects samples of one board."""

    def __init__(self, board: BoardName, rng: Random) -> None:
        self._name, self._rng = board, rng
        self._evaluator = networks_for(board).evaluator
        self._inputs, self._targets = bytearray(), array("f")
        self._buckets, self._choices, self._sizes = bytearray(), bytearray(), bytearray()

    def add_position(self, board: Board, target: float) -> None:
        self._inputs += inputs_of(board)
        self._targets.append(target)

    def add_choice(self, board: Board, chosen: int, others: list[int]) -> None:
        """The policy learns to rank `chosen` above `others`."""
        steps = [chosen, *self._rng.sample(others, min(len(others), STEPS_PER_CHOICE - 1))]
        bucket, features = policy_features_of(board, self._evaluator, steps)
        self._buckets.append(bucket)
        self._choices += features.ljust(2 * STEPS_PER_CHOICE * _STEP_SIZE, b"\0")
        self._sizes.append(len(steps))

    def samples(self) -> Samples:
        width = len(inputs_of(Morris(board=self._name)._board))
        return Samples(
            np.frombuffer(self._inputs, np.uint8).reshape(-1, width),
            np.frombuffer(self._targets, np.float32),
            np.frombuffer(self._buckets, np.uint8),
            np.frombuffer(self._choices, np.uint16).reshape(-1, STEPS_PER_CHOICE, _STEP_SIZE),
            np.frombuffer(self._sizes, np.uint8),
        )
