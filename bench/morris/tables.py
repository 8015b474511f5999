"""Writes weights as the tables of kmcore/morris/weights."""

from kmcore.morris.weights import CUES, LINKS, SITUATIONS, STAGES, TERMS, UNITS, Weights


def as_module(board: str, weights: Weights) -> str:
    return (
        f'"""The weights of the {board} board, as written by `python -m bench.morris.tune`."""\n\n'
        "# ruff: noqa: E501\n\n"
        "# Thousandths of a piece. features.pxd explains the rows and columns.\n"
        f'EVALUATION = """\n{_table(STAGES, TERMS, weights.evaluation)}"""\n\n'
        "# judge.pxd explains the units.\n"
        f'UNITS = """\n{_table(UNITS, LINKS, weights.units)}"""\n\n'
        "# Hundredths of a log-probability. cues.pxd explains the rows and columns.\n"
        f'ORDERING = """\n{_table(SITUATIONS, CUES, weights.ordering)}"""\n'
    )


def _table(headings: list[str], names: list[str], columns: list[list[int]]) -> str:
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
