"""`kmmatch`, with more kinds of player for Morris."""

import sys

from bench.morris.peers import kinds_for
from kmcore.match import cli

_MORE_KINDS = """
Here there are also:

  hard:ms=20              with cpu_ms, weights, and any in kmcore/morris/search/params.py
  two-turn                every step to a depth of two turns, with hard's evaluation
  plain:ms=20             alpha-beta alone, with untuned weights
  release:python=P,ms=20  hard, as the kmcore installed for that Python plays it; also cpu_ms, nodes
  mcts:ms=50              OpenSpiel's tree search (classic board)
  uci:path=ENGINE,ms=75   Sanmill 7, steered to that time by its depth; give its rival ms=rival
"""


def main() -> None:
    parser = cli.new_parser(_MORE_KINDS)
    parser.set_defaults(board="cube", games=200)
    arguments = parser.parse_args()
    if arguments.board == "dots":
        parser.error("these players are for Morris")
    arguments.no_save |= arguments.out is None
    sys.exit(cli.run(arguments, kinds_for(arguments.board)))


if __name__ == "__main__":
    main()
