"""Factorised weights, as NNUE trainers use: a pattern's weight is a sum of factors.

One factor is the pattern's own, shared with its mirror images. The others depend on only some of
its nodes, so a rare pattern learns from its common parts. The engine gets only the sums.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import block_diag, csr_array, hstack

from kmcore.morris.eval.tuple_tables import ROW_COUNT
from kmcore.morris.eval.tuples import NTuple, tuples_of
from kmcore.morris.rules.symmetry import symmetries_of
from kmcore.morris.rules.topology import Topology

Numbers = NDArray[np.integer]
Part = Sequence[int]  # places in a tuple

# A mill alone, and then the mills in pairs.
_LINE_PARTS = [(0, 1, 2), (0, 1, 2, 3, 4), (0, 1, 2, 5, 6), (0, 1, 3, 4, 5, 6)]
_STAR_PARTS = [(0, 1, 2), (0, 3, 4), (0, 5, 6), (0, 1, 2, 3, 4), (0, 1, 2, 5, 6), (0, 3, 4, 5, 6)]


def digits_of(size: int) -> Numbers:
    """Every base-3 number of that many digits, the lowest digit first."""
    return np.arange(3**size)[:, None] // 3 ** np.arange(size) % 3


def number_of(digits: Numbers) -> Numbers:
    return digits @ 3 ** np.arange(digits.shape[1])


def factors_of(digits: Numbers, parts: Iterable[Part]) -> csr_array:
    """By pattern and factor, whether the pattern has the factor."""
    ones, patterns = np.ones(len(digits), np.float32), np.arange(len(digits))
    blocks = [
        csr_array((ones, (patterns, np.unique(number_of(digits[:, part]), return_inverse=True)[1])))
        for part in [range(digits.shape[1]), *parts]
    ]
    return hstack(blocks, format="csr")


@cache
def row_factors(topology: Topology) -> csr_array:
    """`factors_of` for the rows of the board's tuples. The rows that it does not use have none."""
    kinds = {each.kind: each for each in tuples_of(topology)}
    blocks = [
        factors_of(
            _least_mirror_images(topology, each), _LINE_PARTS if each.is_line else _STAR_PARTS
        )
        for each in kinds.values()
    ]
    factors = block_diag(blocks, format="csr")
    factors.resize(ROW_COUNT, factors.shape[1])
    return factors


def _least_mirror_images(topology: Topology, ntuple: NTuple) -> Numbers:
    digits = digits_of(len(ntuple.nodes))
    images = [[symmetry[node] for node in ntuple.nodes] for symmetry in symmetries_of(topology)]
    numbers = [
        number_of(digits[:, [ntuple.nodes.index(node) for node in image]])
        for image in images
        if set(image) == set(ntuple.nodes)
    ]
    least: Numbers = digits[np.min(numbers, axis=0)]
    return least
