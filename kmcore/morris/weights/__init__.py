"""The fitted weights of each board, kept as tables with a name for every row and column."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kmcore.morris.cues import Mark, Situation
from kmcore.morris.features import UNIT_COUNT, UNIT_INPUTS, Feature, Stage
from kmcore.morris.judge import Judge
from kmcore.morris.values import BoardName
from kmcore.morris.weights import classic, cube

_SIDES = ("own", "foe")
KINDS = ("bend", "tee", "cross", "corner", "edge")
_PATTERNS = ("0v0", "1v0", "2v0", "0v1", "1v1", "0v2")  # the mover's partners, then the enemy's
_CUES = [
    *(f"{kind}_{pattern}" for kind in KINDS for pattern in _PATTERNS),
    *(f"{one}_and_{other}" for end, one in enumerate(_PATTERNS, 1) for other in _PATTERNS[:end]),
    *(f"{pattern}_beside_{node}" for pattern in _PATTERNS for node in ("free", *_SIDES)),
    *(mark.lower() for mark in Mark.__members__),
]

STAGES = [name.lower() for name in Stage.__members__]
FEATURES = [f"{side}_{name.lower()}" for side in _SIDES for name in Feature.__members__]
# "own_threats:2" weighs that count capped at two.
TERMS = ["turn", *(f"{name}{which}" for name in FEATURES for which in ("", ":1", ":2"))]
PHASES = ["place", "sl_sl", "sl_fl", "fl_sl", "fl_fl"]
INPUTS = [name for name in FEATURES if Feature[name[4:].upper()] < UNIT_INPUTS]
UNITS = [f"u{number}" for number in range(UNIT_COUNT)]
LINKS = [
    *(f"{phase}:{name}" for phase in PHASES for name in INPUTS),
    *(f"{stage}:{part}" for stage in STAGES for part in ("bias", "output")),
]
SITUATIONS = [name.lower() for name in Situation.__members__]
CUES = [f"{end}_{cue}" for end in ("to", "from") for cue in _CUES]


class Weights(NamedTuple):
    evaluation: list[list[int]]  # for each of STAGES, a weight for each of TERMS
    units: list[list[int]]  # for each of UNITS, a weight for each of LINKS
    ordering: list[list[int]]  # for each of SITUATIONS, a weight for each of CUES


def read_weights(evaluation: str, units: str, ordering: str) -> Weights:
    return Weights(
        _read_table(evaluation, TERMS), _read_table(units, LINKS), _read_table(ordering, CUES)
    )


def fitted_weights(board: BoardName) -> Weights:
    tables = cube if board == "cube" else classic
    return read_weights(tables.EVALUATION, tables.UNITS, tables.ORDERING)


@cache
def judge_for(board: BoardName) -> Judge:
    return Judge(*fitted_weights(board))


def _read_table(text: str, names: Sequence[str]) -> list[list[int]]:
    """The table's columns, each in the order of `names`. A row that is left out is all zero."""
    header, *rows = (line.split() for line in text.strip().splitlines())
    by_name = dict.fromkeys(names, [0] * len(header))
    by_name.update((name, list(map(int, weights))) for name, *weights in rows)
    if len(by_name) > len(names):
        raise ValueError(f"no weights are named {list(by_name)[len(names) :]}")
    return [list(column) for column in zip(*by_name.values(), strict=True)]
