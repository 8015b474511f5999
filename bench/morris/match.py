"""Plays paired games from random openings, and prints the first player's score and Elo.

A player is a kind, with options after a colon:

  easy, medium
  hard:ms=20             also cpu_ms, nodes, weights, and any in kmcore/morris/search/params.py
  two-turn               every step to a depth of two turns, with hard's evaluation
  plain:ms=20            alpha-beta alone, with untuned weights
  release:python=P,ms=20 hard, as the kmcore installed for that Python plays it; also cpu_ms, nodes
  mcts:ms=50             OpenSpiel's tree search (classic board)
  uci:path=ENGINE,ms=75  an outside engine (classic board); give its rival ms=rival

Error bars are 95% intervals, with each pair of games as one sample.
"""

import argparse

from bench.morris.arena import Pairing


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--board", choices=["cube", "classic"], default="cube")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--placements", type=int, default=4, help="random ones to open with")
    parser.add_argument("--no-swap", action="store_true", help="the first player is always gold")
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    parser.add_argument("--resign", type=int, help="adjudicate once both sides see such a score")
    parser.add_argument("--processes", type=int, default=1)
    args = parser.parse_args()
    colours = (1,) if args.no_swap else (1, 2)
    pairing = Pairing(args.board, args.first, args.second, args.placements, colours, args.resign)
    openings = range(args.seed, args.seed + max(1, args.games // len(colours)))
    print(f"{args.first} against {args.second}: {pairing.run(openings, args.processes)}")


if __name__ == "__main__":
    main()
