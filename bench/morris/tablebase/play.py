"""Plays hard with the tablebase against any player of bench.morris.match.

`games` start from the empty board, or from random placements that leave it drawn. `won` starts from
random won positions: of every stage, and a fifth of them at least 31 plies from the next capture.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from bench.morris.peers import kinds_for
from bench.morris.tablebase.positions import random_position
from kmcore import Morris, Tablebase
from kmcore.match.players import OwnPlayer
from kmcore.match.referee import play_out
from kmcore.match.specs import make_player
from kmcore.morris.tablebase.probe.dtc import distance
from tools.morris.openings import random_opening

_LONG_PLIES = 31
_LONG_EVERY = 5
_PLACEMENTS = (0, 2, 4)


def drawn_openings(tablebase: Tablebase, rng: Random) -> Iterator[tuple[Morris, int]]:
    """Each with our colour, and then with the other."""
    while True:
        game = random_opening("classic", rng.choice(_PLACEMENTS), rng)
        if tablebase.probe(game) == "draw":
            yield from ((game.copy(), colour) for colour in (1, 2))


def won_positions(tablebase: Tablebase, rng: Random) -> Iterator[tuple[Morris, int]]:
    """By the tables' own value, so that a win which the drawing rules spoil is a miss."""
    prober = tablebase._prober
    for number in count():
        least = 0 if number % _LONG_EVERY else _LONG_PLIES
        while True:
            game = random_position(rng)
            if prober.value(game._board) == 1 and distance(prober, game._board) >= least:
                yield game, 1
                break


def main() -> None:
    starts = {"games": drawn_openings, "won": won_positions}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", help="the tablebase")
    parser.add_argument("start", choices=list(starts))
    parser.add_argument("rival", help="such as release:python=PYTHON,ms=20")
    parser.add_argument("--ms", type=float, default=1, help="our time for a step")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tablebase = Tablebase(args.folder)
    us = OwnPlayer("hard", args.ms, tablebase=args.folder)
    rival = make_player(args.rival, kinds_for("classic"))
    endings, lengths = Counter[str](), list[int]()
    for game, colour in islice(starts[args.start](tablebase, Random(args.seed)), args.games):
        result = play_out(game, {colour: us, 3 - colour: rival}, Random(len(lengths)))
        outcome = "drawn" if not result.winner else "won" if result.winner == colour else "lost"
        endings[f"{outcome} by {result.reason}"] += 1
        lengths.append(len(game.moves))
    ours, theirs = (player.usage.cpu_ms / player.usage.steps for player in (us, rival))
    print(dict(sorted(endings.items())))
    print(f"{sum(lengths) / len(lengths):.0f} steps a game, and at most {max(lengths)}")
    print(f"CPU time a step: {ours:.2f} ms against {theirs:.2f} ms")


if __name__ == "__main__":
    main()
