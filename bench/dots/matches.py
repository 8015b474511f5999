"""Matches of hard against other players, and among the levels.

levels    hard, medium, easy and random play, on the default board
large     hard at 100 ms against medium, on 6x6 and 7x7
mcts      OpenSpiel's tree search, at 100 ms each, on 4x4 and 5x5
release   hard of the kmcore that --python has, at 50 ms each, on 5x5
qdab      a running Qdab server, at 500 ms each, on 5x5
"""

import argparse
from functools import partial
from statistics import fmean
from typing import Any

from bench.dots.peers import InstalledPlayer, MctsPlayer, Qdab
from kmcore import Game
from kmcore.match.players import OwnPlayer
from kmcore.match.runner import Match
from kmcore.match.specs import KINDS, Kinds, make_player

# The default number of games, and milliseconds a step.
_DEFAULTS = {
    "levels": (200, 1000),
    "large": (100, 100),
    "mcts": (40, 100),
    "release": (400, 50),
    "qdab": (40, 500),
}


class ProofCounter(OwnPlayer):
    """Hard, which adds to `proofs` the edges drawn and the score at its first in each game."""

    def __init__(self, proofs: list[tuple[int, int]], ms: float) -> None:
        super().__init__("hard", ms)
        self._proofs, self._has_proof = proofs, False

    def begin(self, game: Game[Any]) -> None:
        self._has_proof = False

    def choose(self, game: Game[Any], seed: int, rival_ms: float) -> tuple[str, int]:
        answer = super().choose(game, seed, rival_ms)
        if self.last_choice.proven and not self._has_proof:
            self._has_proof = True
            self._proofs.append((len(game.moves), self.last_choice.score or 0))
        return answer


def pairings(against: str, ms: float, python: str) -> list[tuple[str, str, int]]:
    """The players, and the side of the board."""
    hard = f"hard:ms={ms}"
    return {
        "levels": [
            (hard, "medium", 4),
            (hard, "easy", 4),
            ("medium", "easy", 4),
            ("easy", "random", 4),
        ],
        "large": [(hard, "medium", side) for side in (6, 7)],
        "mcts": [(hard, f"mcts:ms={ms}", side) for side in (4, 5)],
        "qdab": [(hard, f"qdab:ms={ms}", 5)],
        "release": [(hard, f"release:python={python},ms={ms}", 5)],
    }[against]


def play(first: str, second: str, side: int, games: int, random_edges: int) -> None:
    proofs: list[tuple[int, int]] = []
    peers: Kinds = {"mcts": MctsPlayer, "qdab": Qdab, "release": InstalledPlayer}
    make = partial(make_player, kinds={**KINDS, **peers, "hard": partial(ProofCounter, proofs)})
    match = Match("dots", first, second, {"rows": side, "cols": side}, random_edges, make=make)
    print(f"{first} against {second} on {side}x{side}: {match.total(range(-(-games // 2)))}")
    if proofs:
        edges, winning = fmean(each for each, _ in proofs), sum(score > 0 for _, score in proofs)
        print(f"  {winning} won at the first proof, at {edges:.1f} edges on average", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("against", choices=_DEFAULTS)
    parser.add_argument("--games", type=int)
    parser.add_argument("--ms", type=float, help="for each step")
    parser.add_argument("--random-edges", type=int, default=0, help="to open with")
    parser.add_argument("--python", help="the other installation's interpreter")
    args = parser.parse_args()
    if args.against == "release" and not args.python:
        parser.error("release needs --python")
    games, time_ms = _DEFAULTS[args.against]
    for pairing in pairings(args.against, args.ms or time_ms, args.python):
        play(*pairing, args.games or games, args.random_edges)


if __name__ == "__main__":
    main()
