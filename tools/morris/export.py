"""Writes weights as the engine's modules of named tables."""

from pathlib import Path

from kmcore.morris.eval import weights as eval_tables
from kmcore.morris.eval.weights import CONNECTIONS, NEURONS, STAGES, TERMS, Matrix
from kmcore.morris.ordering import weights as policy_tables
from kmcore.morris.ordering.weights import POLICY_BUCKETS, POLICY_FEATURES
from kmcore.morris.search.networks import Weights


def weight_modules(board: str, weights: Weights) -> dict[Path, str]:
    """The source of the evaluation's module and of the policy's, by path."""
    evaluation = (
        "# Thousandths of a piece. features.pxd explains the rows and columns.\n"
        f'LINEAR = """\n{_table(STAGES, TERMS, weights.linear)}"""\n\n'
        "# evaluate.pxd explains the hidden layer.\n"
        f'HIDDEN = """\n{_table(NEURONS, CONNECTIONS, weights.hidden)}"""\n'
    )
    policy = (
        "# Hundredths of a logit. policy_features.pxd explains the rows and columns.\n"
        f'POLICY = """\n{_table(POLICY_BUCKETS, POLICY_FEATURES, weights.policy)}"""\n'
    )
    header = (
        f'"""Weights for the {board} board, as written by `python -m tools.morris.tune`."""\n\n'
        "# ruff: noqa: E501\n\n"
    )
    return {
        Path(eval_tables.__file__).with_name(f"{board}.py"): header + evaluation,
        Path(policy_tables.__file__).with_name(f"{board}.py"): header + policy,
    }


def _table(headings: list[str], names: list[str], columns: Matrix) -> str:
    rows = [["", *headings]] + [
        [name, *map(str, weights)]
        for name, *weights in zip(names, *columns, strict=True)
        if any(weights)
    ]
    indent, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    return "".join(
        " ".join([name.ljust(indent), *map(str.rjust, cells, widths)]) + "\n"
        for name, *cells in rows
    )
