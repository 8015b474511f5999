"""Checks the tables against another solver, and hard's play and reviews against known answers."""

import argparse
import ctypes
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from bench.morris.tablebase.positions import random_position
from kmcore import Morris, Tablebase
from kmcore.values import outcome_for

# The baseline numbers the nodes ring by ring, each from the middle of a side.
_RINGS = "d1 g1 g4 g7 d7 a7 a4 a1  d2 f2 f4 f6 d6 b6 b4 b2  d3 e3 e4 e5 d5 c5 c4 c3"
_BITS = {name: 1 << number for number, name in enumerate(_RINGS.split())}
_BUDGETS: list[dict[str, Any]] = [{"time_ms": 0}, {"nodes": 1}, {"time_ms": 10}]


def check_baseline(tablebase: Tablebase, library: str, folder: str, count: int) -> None:
    baseline, rng = ctypes.CDLL(library), Random(0)
    baseline.oracle_open(folder.encode())
    values: Counter[str] = Counter()
    wrong = 0
    for _ in range(count):
        game = random_position(rng)
        state = game.state()
        sides = (
            sum(_BITS[node] for node, owner in state.pieces.items() if owner == player)
            for player in (1, 2)
        )
        value = baseline.oracle_value(*sides, *state.in_hand)
        values[outcome_for(value)] += 1
        wrong += tablebase._prober.value(game._board) != value
    print(f"the baseline: {wrong} of {count:,} random positions differ; {dict(values)}")


def check_positions(tablebase: Tablebase, path: Path) -> None:
    """Each line has a `position` and its `value`, and may have that of each of its `turns`."""
    rows, wrong, errors = list(_read(path)), 0, 0
    for row in rows:
        game = Morris(board="classic", position=row["position"])
        wrong += tablebase.probe(game) != outcome_for(row["value"])
        for budget in _BUDGETS if "turns" in row else []:
            played = game.copy()
            while played.turn == game.turn:
                played.push(played.best_move(tablebase=tablebase, seed=0, **budget).move)
            errors += row["turns"]["".join(played.moves)] != row["value"]
    turns = len(_BUDGETS) * sum("turns" in row for row in rows)
    print(f"{path.name}: {wrong} of {len(rows)} outcomes differ, and {errors} of {turns} turns err")


def check_reviews(tablebase: Tablebase, path: Path) -> None:
    """Each line has a game's `moves`, and its `falls`: the steps of each turn that lost value."""
    rows, wrong = list(_read(path)), 0
    for row in rows:
        game = Morris(board="classic")
        game.play(row["moves"])
        review = game.review(tablebase=tablebase)
        blamed = {at for at, step in enumerate(review.steps, 1) if step.verdict == "blunder"}
        falls = [set(turn) for turn in row["falls"]]
        wrong += not (
            blamed <= set().union(*falls)
            and all(blamed & turn for turn in falls)
            and review.summary.deciding_step in (falls[-1] if row["winner"] else [None, *blamed])
        )
    print(f"{path.name}: {wrong} of {len(rows)} reviews are wrong")


def _read(path: Path) -> Iterator[Any]:
    return map(json.loads, path.read_text().splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the tablebase")
    parser.add_argument("--baseline", nargs=2, metavar=("LIBRARY", "FOLDER"))
    parser.add_argument("--count", type=int, default=1_000_000, help="positions for the baseline")
    parser.add_argument("--positions", type=Path, nargs="+", default=[], metavar="JSONL")
    parser.add_argument("--reviews", type=Path, metavar="JSONL")
    args = parser.parse_args()
    tablebase = Tablebase(args.folder, cache_mb=1000)
    for path in args.positions:
        check_positions(tablebase, path)
    if args.reviews:
        check_reviews(tablebase, args.reviews)
    if args.baseline:
        library, folder = args.baseline
        check_baseline(tablebase, library, folder, args.count)


if __name__ == "__main__":
    main()
