"""Labelled positions, as the network's input graphs in flat arrays."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kmcore.dots.eval.features import encode_graph
from kmcore.dots.rules.board import Board
from tools.optimiser import Floats

Integers = NDArray[np.integer]

# The layout of `Arc` in kmcore/dots/eval/graph.pxd.
ARC = np.dtype([("ends", "i2", 2), ("features", "i2", 2), ("gate", "i2"), ("edge", "i2")])
_POSITION = np.dtype(
    [("joints", "i2"), ("parity", "i2"), ("arcs", "i2"), ("globals", "i2"), ("margin", "f4")]
)


class Graph(NamedTuple):
    joints: int
    parity: int
    arcs: NDArray[np.void]
    globals: Integers

    @classmethod
    def of(cls, board: Board) -> Self:
        joints, parity, arcs, global_features = encode_graph(board)
        return cls(joints, parity, np.frombuffer(arcs, ARC), np.frombuffer(global_features, "i2"))


class Sample(NamedTuple):
    """Margins are the mover's, over the open boxes."""

    graph: Graph
    margin: float
    move_margins: list[float]  # by arc


class Samples(NamedTuple):
    """Ragged arrays: each position has its run of `arcs`, `move_margins` and `globals`."""

    positions: NDArray[np.void]
    arcs: NDArray[np.void]
    move_margins: Floats
    globals: Integers

    @classmethod
    def pack(cls, samples: Sequence[Sample]) -> Self:
        positions = [
            (graph.joints, graph.parity, len(graph.arcs), len(graph.globals), margin)
            for graph, margin, _ in samples
        ]
        return cls(
            np.array(positions, _POSITION),
            np.frombuffer(b"".join(sample.graph.arcs.tobytes() for sample in samples), ARC),
            np.array([each for sample in samples for each in sample.move_margins], np.float32),
            np.concatenate([sample.graph.globals for sample in samples]),
        )

    @classmethod
    def load(cls, paths: Sequence[Path]) -> Self:
        parts = []
        for path in paths:
            with np.load(path) as arrays:
                parts.append([arrays[name] for name in cls._fields])
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".part")  # so that a trainer never reads half a file
        with draft.open("wb") as file:
            np.savez(file, **self._asdict())
        draft.replace(path)

    def batches(self, size: int, count: int, rng: np.random.Generator) -> Iterator["Samples"]:
        """Drawn at random, with replacement."""
        arc_ends, global_ends = (np.cumsum(self.positions[name]) for name in ("arcs", "globals"))
        for _ in range(count):
            chosen = rng.integers(len(self.positions), size=size)
            positions = self.positions[chosen]
            arcs = _runs(arc_ends[chosen], positions["arcs"])
            global_features = self.globals[_runs(global_ends[chosen], positions["globals"])]
            yield Samples(positions, self.arcs.take(arcs), self.move_margins[arcs], global_features)


def _runs(ends: Integers, lengths: Integers) -> Integers:
    """The indexes of the ranges that end at `ends`, one range after another."""
    return np.arange(lengths.sum()) + np.repeat(ends - np.cumsum(lengths), lengths)
