"""How often a player turns a lead of 8 to 10 pieces on the cube into a win.

The stored positions are from games between the medium level and itself. Each is the first of its
game, after placing, in which a turn begins with such a lead and the defender's count is right.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random

from bench.morris.peers import kinds_for
from kmcore.match.runner import Match
from kmcore.match.specs import make_player
from tools.morris.openings import random_opening

_DEFENDERS = {"sliding": range(20, 35), "flying": range(15, 16)}
_LEADS = range(8, 11)
_STORED = 50
_SWAP_COLOURS = str.maketrans("12", "21")


def find_positions(defenders: range) -> Iterator[str]:
    """Positions in which gold leads."""
    for seed in count():
        rng = Random(seed)
        game = random_opening("cube", 4, rng)
        while game.turn:
            state = game.state()
            fewer, more = sorted(state.on_board)
            settled = not any(state.in_hand) and not state.captures_owed
            if settled and fewer in defenders and more - fewer in _LEADS:
                text = " ".join(state.position.split()[:2])
                gold_leads = state.on_board[0] == more
                yield f"{text if gold_leads else text.translate(_SWAP_COLOURS)} 0 0 0 0"
                break
            game.push(game.best_move("medium", seed=rng.getrandbits(32)).move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leader", default="hard:ms=20")
    parser.add_argument("--defender", default="two-turn")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--renew", action="store_true", help="find the stored positions anew")
    args = parser.parse_args()
    make = partial(make_player, kinds=kinds_for("cube"))
    pairing = Match("cube", args.leader, args.defender, seats=(1,), make=make)
    for name, defenders in _DEFENDERS.items():
        path = Path(__file__).with_name(f"ahead-of-{name}.txt")
        if args.renew:
            path.write_text("\n".join(islice(find_positions(defenders), _STORED)) + "\n")
        match = pairing.total(path.read_text().splitlines(), args.processes)
        print(f"against a {name} defender: {match}")


if __name__ == "__main__":
    main()
