"""The weights of the evaluation, and the file that holds them."""

from pathlib import Path
from typing import NamedTuple

from kmcore.archive import read_archive, write_archive

FORMAT = 1
SHIPPED = Path(__file__).with_name("dots.weights")


class Weights(NamedTuple):
    floats: bytes  # the arrays of eval.parameters.SHAPES, in little-endian single precision
    commands: bytes = b""  # that made them


def read_weights(path: Path) -> Weights:
    return Weights(*read_archive(path, FORMAT, Weights._fields))


def write_weights(path: Path, weights: Weights) -> None:
    write_archive(path, FORMAT, weights._asdict())
