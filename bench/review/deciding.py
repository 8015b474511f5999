"""How often a review of classic Morris names the turn that really lost the game.

Each line of FILE has a game's `moves`, and its `falls`: the steps of each turn that lost value.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from kmcore import Morris, Tablebase


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--ms", type=float, default=1000)
    parser.add_argument("--tablebase", type=Tablebase, metavar="FOLDER")
    arguments = parser.parse_args()
    places: Counter[str] = Counter()
    blunders: Counter[bool] = Counter()
    for row in map(json.loads, arguments.file.read_text().splitlines()):
        game = Morris(board="classic")
        game.play(row["moves"])
        review = game.review(time_ms=arguments.ms, tablebase=arguments.tablebase)
        places[_place(review.summary.deciding_step, row["falls"][-1])] += 1
        for number, step in enumerate(review.steps, 1):
            if step.verdict == "blunder":
                blunders[any(number in turn for turn in row["falls"])] += 1
    print("the deciding step, against the last fall:", dict(places.most_common()))
    print(f"{blunders[True]} of {blunders.total()} blunders are in a turn that lost value")


def _place(deciding: int | None, turn: list[int]) -> str:
    if deciding is None:
        return "none"
    return "in it" if deciding in turn else "after it" if deciding > turn[-1] else "before it"


if __name__ == "__main__":
    main()
