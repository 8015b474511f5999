"""The test suite of solved positions on the default board."""

import json
from pathlib import Path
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
