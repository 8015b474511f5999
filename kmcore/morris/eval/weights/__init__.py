"""Each board's evaluation weights, kept as text tables with a name for every row and column."""

from collections.abc import Sequence

from kmcore.morris.eval.features import INPUT_COUNT, NEURON_COUNT, Feature, Stage
from kmcore.morris.eval.weights import classic, cube
from kmcore.morris.values import BoardName

Matrix = list[list[int]]

SIDES = ("our", "their")
FEATURES = {
    f"{side}_{name.lower()}": feature
    for side in SIDES
    for name, feature in Feature.__members__.items()
}

# The columns and rows of LINEAR. "our_forks:2" weighs that count clipped at two.
STAGES = [name.lower() for name in Stage.__members__]
TERMS = ["tempo", *(f"{name}{clip}" for name in FEATURES for clip in ("", ":1", ":2"))]

# Those of HIDDEN.
NEURONS = [f"n{number}" for number in range(NEURON_COUNT)]
INPUT_BUCKETS = ["place", "slide_slide", "slide_fly", "fly_slide", "fly_fly"]
INPUTS = [name for name, feature in FEATURES.items() if feature < INPUT_COUNT]
CONNECTIONS = [
    *(f"{bucket}:{name}" for bucket in INPUT_BUCKETS for name in INPUTS),
    *(f"{stage}:{part}" for stage in STAGES for part in ("bias", "output")),
]


def eval_weights(board: BoardName) -> tuple[Matrix, Matrix]:
    """The linear weights and the hidden layer's."""
    tables = cube if board == "cube" else classic
    return read_table(tables.LINEAR, TERMS), read_table(tables.HIDDEN, CONNECTIONS)


def read_table(text: str, names: Sequence[str]) -> Matrix:
    """The table's columns, each in the order of `names`. A row that is left out is all zero."""
    header, *rows = (line.split() for line in text.strip().splitlines())
    by_name = dict.fromkeys(names, [0] * len(header))
    by_name.update((name, list(map(int, weights))) for name, *weights in rows)
    if len(by_name) > len(names):
        raise ValueError(f"no weights are named {list(by_name)[len(names) :]}")
    return [list(column) for column in zip(*by_name.values(), strict=True)]
