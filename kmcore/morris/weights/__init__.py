"""The weights of a board's evaluation and policy, and the file that holds them.

A file is a ZIP archive with a little-endian array for each field of `Weights`. `format` holds the
format's version, and `commands` those that made the weights.
"""

from pathlib import Path
from typing import NamedTuple

from kmcore.archive import read_archive, write_archive
from kmcore.morris.values import BoardName

FORMAT = 1


class Weights(NamedTuple):
    """eval/evaluate.pxd and ordering/policy.pxd explain each."""

    embeddings: bytes  # int8, by row
    pooled_biases: bytes  # int16
    hidden: bytes  # int16, by bucket, pair of inputs, neuron and input of the pair
    biases: bytes  # int32, by stage and neuron
    outputs: bytes  # int16, by stage
    linear: bytes  # int16, by stage, clipping and feature
    tempo: bytes  # int32, by stage
    policy: bytes  # int8, by policy bucket and policy feature
    commands: bytes = b""


def shipped_path(board: BoardName) -> Path:
    return Path(__file__).with_name(f"{board}.weights")


def read_weights(path: Path) -> Weights:
    return Weights(*read_archive(path, FORMAT, Weights._fields))


def write_weights(path: Path, weights: Weights) -> None:
    write_archive(path, FORMAT, weights._asdict())
