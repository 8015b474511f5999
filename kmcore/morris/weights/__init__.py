"""The fitted weights of each board, kept as tables with a name for every row and column."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kmcore.morris.cues import Mark, Situation
from kmcore.morris.features import Feature, Stage
from kmcore.morris.judge import Judge
from kmcore.morris.values import BoardName
from kmcore.morris.weights import classic, cube

_SIDES = ("own", "foe")
_PATTERNS = [f"mill_{own}_to_{foe}" for foe in range(4) for own in range(4)]
_CUES = [*_PATTERNS, *(f"{side}_{mark.lower()}" for side in _SIDES for mark in Mark.__members__)]

STAGES = [name.lower() for name in Stage.__members__]
FEATURES = [f"{side}_{name.lower()}" for side in _SIDES for name in Feature.__members__]
SITUATIONS = [name.lower() for name in Situation.__members__]
CUES = [f"{end}_{cue}" for end in ("to", "from") for cue in _CUES]


class Weights(NamedTuple):
    evaluation: list[list[int]]  # for each of STAGES, a weight for each of FEATURES
    ordering: list[list[int]]  # for each of SITUATIONS, a weight for each of CUES


def read_weights(evaluation: str, ordering: str) -> Weights:
    return Weights(_read_table(evaluation, FEATURES), _read_table(ordering, CUES))


def fitted_weights(board: BoardName) -> Weights:
    tables = cube if board == "cube" else classic
    return read_weights(tables.EVALUATION, tables.ORDERING)


@cache
def judge_for(board: BoardName) -> Judge:
    return Judge(*fitted_weights(board))


def _read_table(text: str, names: Sequence[str]) -> list[list[int]]:
    """The table's columns, each in the order of `names`. A row that is left out is all zero."""
    header, *rows = (line.split() for line in text.strip().splitlines())
    columns = [[0] * len(names) for _ in header]
    for name, *weights in rows:
        for column, weight in zip(columns, weights, strict=True):
            column[names.index(name)] = int(weight)
    return columns
