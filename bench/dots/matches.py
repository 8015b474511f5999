"""Matches of hard against other players, and among the levels.

levels    hard, medium, easy and random play, on the default board
large     hard at 100 ms against medium, on 6x6 and 7x7
mcts      OpenSpiel's tree search, at 100 ms each, on 4x4 and 5x5
release   hard of the kmcore that --python has, at 50 ms each, on 5x5
qdab      a running Qdab server, at 500 ms each, on 5x5
"""

import argparse
from collections.abc import Iterator
from functools import partial
from random import Random

from bench.dots.arena import Match, Player, Step
from bench.dots.installed import installed
from bench.dots.peers import Qdab, mcts_step
from kmcore import Dots, Level

# The default number of games, and milliseconds a step.
_DEFAULTS = {
    "levels": (200, 1000),
    "large": (100, 100),
    "mcts": (40, 100),
    "release": (400, 50),
    "qdab": (40, 500),
}

Pairing = tuple[str, Match]


def level_player(level: Level, time_ms: float = 1000) -> Player:
    def play(game: Dots, seed: int) -> Step:
        choice = game.best_move(level, time_ms=time_ms, seed=seed)
        return Step(choice.move, choice.score if choice.proven else None)

    return play


def random_player(game: Dots, seed: int) -> Step:
    return Step(Random(seed).choice(game.legal_moves))


def pairings(against: str, time_ms: float, python: str) -> Iterator[Pairing]:
    hard, medium, easy = level_player("hard", time_ms), level_player("medium"), level_player("easy")
    if against == "levels":
        yield "hard against medium", Match((hard, medium), 4)
        yield "hard against easy", Match((hard, easy), 4)
        yield "medium against easy", Match((medium, easy), 4)
        yield "easy against random play", Match((easy, random_player), 4)
    elif against == "large":
        yield from (("hard against medium", Match((hard, medium), side)) for side in (6, 7))
    elif against == "mcts":
        mcts = partial(mcts_step, time_ms=time_ms)
        yield from (("hard against MCTS", Match((hard, mcts), side)) for side in (4, 5))
    elif against == "qdab":
        yield "hard against Qdab", Match((hard, Qdab(time_ms)), 5)
    else:
        with installed(python) as other:
            other.ask(Dots(), time_ms)  # so that its start-up is not timed
            players = hard, lambda game, _: Step(other.ask(game, time_ms).move)
            yield "hard against the other's", Match(players, 5)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("against", choices=_DEFAULTS)
    parser.add_argument("--games", type=int)
    parser.add_argument("--ms", type=float, help="for each step")
    parser.add_argument("--random-edges", type=int, default=0, help="safe ones to open with")
    parser.add_argument("--python", help="the other installation's interpreter")
    args = parser.parse_args()
    if args.against == "release" and not args.python:
        parser.error("release needs --python")
    games, time_ms = _DEFAULTS[args.against]
    for name, match in pairings(args.against, args.ms or time_ms, args.python):
        match.play(args.games or games, args.random_edges)
        print(f"{name} on {match.side}x{match.side}: {match}", flush=True)


if __name__ == "__main__":
    main()
