"""Positions to measure on: the solved ones of the default board, and random ones."""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple

from kmcore import Dots

REFERENCE = Path(__file__).parents[2] / "tests" / "data" / "dots-exact.jsonl"


class Solved(NamedTuple):
    game: Dots
    score: int
    scores: dict[str, int]


def read_solved(path: Path = REFERENCE) -> list[Solved]:
    solved = []
    for line in path.read_text().splitlines():
        row = json.loads(line)
        game = Dots()
        game.play(row["moves"])
        solved.append(Solved(game, row["score"], row["scores"]))
    return solved


def after_medium(side: int, edges: int, seed: int) -> Dots:
    game, rng = Dots(rows=side, cols=side), Random(seed)
    for _ in range(edges):
        game.push(game.best_move("medium", seed=rng.getrandbits(32)).move)
    return game
