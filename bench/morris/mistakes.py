"""Counts the turns with which players throw away a result, in classic positions of known value.

Each line of FILE is JSON with a `position`, its `value` for the mover, and the value of each of its
whole `turns`. The players are those of `bench.morris.match`, and take each position in turn.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from bench.morris.peers import kinds_for
from kmcore import Morris
from kmcore.match.players import Player
from kmcore.match.specs import make_player


def choose_turn(player: Player, position: str, seed: int) -> str:
    """A step and the capture that it earns, joined as in `a4-a7xd2`."""
    game = Morris(board="classic", position=position)
    mover = game.turn
    while game.turn == mover:
        game.push(player.play(game, seed, 0))
    return "".join(game.moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--rounds", type=int, default=1, help="passes over the file")
    args = parser.parse_args()
    cases = [json.loads(line) for line in args.file.read_text().splitlines()] * args.rounds
    players = [make_player(spec, kinds_for("classic")) for spec in args.players]
    mistakes = [Counter[bool]() for _ in players]
    for seed, case in enumerate(cases):
        is_placing = any(Morris(board="classic", position=case["position"]).state().in_hand)
        for player, counts in zip(players, mistakes, strict=True):
            turn = choose_turn(player, case["position"], seed)
            counts[is_placing] += case["turns"][turn] < case["value"]
    for spec, player, counts in zip(args.players, players, mistakes, strict=True):
        print(
            f"{spec}: {counts.total()} of {len(cases)} ({counts[True]} while placing), "
            f"at {player.usage.cpu_ms / player.usage.steps:.2f} ms a step"
        )


if __name__ == "__main__":
    main()
