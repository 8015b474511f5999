"""Whether reviews of cube games at two budgets name the same turn, or one within two turns."""

import argparse
from collections import Counter

from bench.strength.games import game_between
from kmcore import Level, Review

_PAIRINGS: list[tuple[int | Level, int | Level]] = [
    ("medium", "medium"),
    (5, 6),
    (11, 10),
    (13, 14),
    (16, 15),
]
_NEAR = 2  # turns


def deciding_turn(review: Review) -> int | None:
    step = review.summary.deciding_step
    return review.steps[step - 1].turn if step else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--ms", type=float, nargs=2, default=(1000, 3000))
    arguments = parser.parse_args()
    found: Counter[str] = Counter()
    for number in range(arguments.games):
        game = game_between("cube", *_PAIRINGS[number % len(_PAIRINGS)], seed=number)
        one, other = (deciding_turn(game.review(time_ms=ms)) for ms in arguments.ms)
        if one is None or other is None:
            found["neither names one" if one == other else "only one names one"] += 1
        else:
            found["they agree" if abs(one - other) <= _NEAR else "they differ"] += 1
    print(dict(found.most_common()))


if __name__ == "__main__":
    main()
