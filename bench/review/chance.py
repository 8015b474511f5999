"""The calibration of `chance`: in each tenth of its range, its mean against the mean result.

The games are hard's against itself with a node limit, and none was used to fit the models. Only
estimates count, since proofs would flatter the two ends.
"""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean

from tools.calibration.boards import BOARDS, points
from tools.calibration.chance import NODES, open_game

Samples = dict[int, list[tuple[float, float]]]  # chances and results, by tenth


def play_and_review(board: str, rng: Random, moves: Samples, reviews: Samples) -> None:
    game, nodes, seen = open_game(board, rng), rng.choice(NODES), []
    opening = len(game.moves)
    while game.turn:
        choice = game.best_move(nodes=nodes, seed=rng.getrandbits(32), time_ms=60_000)
        seen.append((moves, game.turn, choice.chance, choice.outcome))
        game.push(choice.move)
    for step in game.review(nodes=nodes * len(game.moves), time_ms=60_000).steps[opening:]:
        seen.append((reviews, step.player, step.chance, step.outcome))
    for samples, player, chance, outcome in seen:
        if chance is not None and not outcome:
            samples[int(10 * chance)].append((chance, points(game, player)))


def report(title: str, samples: Samples) -> None:
    errors = {}
    for tenth, found in sorted(samples.items()):
        chance, result = (fmean(column) for column in zip(*found, strict=True))
        errors[tenth] = result - chance
        print(f"  {tenth / 10:.1f}: {len(found):6} steps, chance {chance:.3f}, result {result:.3f}")
    print(f"{title}: the worst tenth is off by {max(map(abs, errors.values())):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    moves: Samples = defaultdict(list)
    reviews: Samples = defaultdict(list)
    for number in range(arguments.games):
        play_and_review(arguments.board, Random(f"check {number}"), moves, reviews)
    report("moves", moves)
    report("reviews", reviews)


if __name__ == "__main__":
    main()
