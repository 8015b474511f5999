"""Proofs from cold tables, in this checkout and in another installation, by turns.

default   the CPU time at 9 to 13 edges drawn, and how many steps are optimal at 20 ms
frontier  the share of 5x5 positions that are proven in 1 s, by edges drawn
solved    whether the scores of a file of solved 5x5 positions agree
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from bench.dots.installed import Installed, installed
from bench.dots.positions import REFERENCE, Solved, after_medium, read_solved
from kmcore import Dots

_HARDEST_EDGES = range(9, 14)
_DEFAULT_MS = 1000
_LOADED_MS = 20
_MINUTE_MS = 60_000


def describe_default(players: Sequence[Installed], rows: list[Solved]) -> str:
    cpu_ms, optimal = [0.0, 0.0], [0, 0]
    for row in rows:
        for side, player in enumerate(players):
            answer = player.ask(row.game, _DEFAULT_MS, cold=True)
            if not (answer.proven and answer.score == row.scores[answer.move] == row.score):
                raise SystemExit(f"no right proof of {row.game.position}")
            cpu_ms[side] += answer.cpu_ms / len(rows)
            hurried = player.ask(row.game, _LOADED_MS, cold=True)
            optimal[side] += row.scores[hurried.move] == row.score
    return (
        f"{cpu_ms[0]:.2f} ms against {cpu_ms[1]:.2f}, a ratio of {cpu_ms[0] / cpu_ms[1]:.2f}; at"
        f" {_LOADED_MS} ms, {optimal[0]} against {optimal[1]} of {len(rows)} steps are optimal"
    )


def compare_default(players: Sequence[Installed], path: Path) -> None:
    rows = [row for row in read_solved(path) if len(row.game.moves) in _HARDEST_EDGES]
    for edges in _HARDEST_EDGES:
        of_edges = [row for row in rows if len(row.game.moves) == edges]
        print(f"{edges:>3}: {describe_default(players, of_edges)}", flush=True)
    print(f"all: {describe_default(players, rows)}")


def find_frontier(players: Sequence[Installed], count: int, most_edges: int) -> None:
    """It goes toward the opening until neither proves half."""
    for edges in range(most_edges, -1, -1):
        games = [after_medium(5, edges, seed) for seed in range(count)]
        proofs = [[each.ask(game, _DEFAULT_MS, cold=True) for each in players] for game in games]
        if any(
            ours.proven and other.proven and ours.score != other.score for ours, other in proofs
        ):
            raise SystemExit(f"two proofs disagree, at {edges} edges")
        shares = [fmean(answer.proven for answer in side) for side in zip(*proofs, strict=True)]
        print(f"{edges} edges: {shares[0]:.0%} against {shares[1]:.0%} proven", flush=True)
        if max(shares) < 0.5:
            return


def check_solved(players: Sequence[Installed], path: Path) -> None:
    """Each line of the file has `moves` and the mover's `score`."""
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    for name, player in zip(("ours", "the other"), players, strict=True):
        agreed, cpu_ms = 0, 0.0
        for row in rows:
            game = Dots(rows=5, cols=5)
            game.play(row["moves"])
            answer = player.ask(game, _MINUTE_MS, cold=True)
            agreed += answer.proven and answer.score == row["score"]
            cpu_ms += answer.cpu_ms
        print(f"{name}: {agreed} of {len(rows)} agree, in {cpu_ms / len(rows):.1f} ms each")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["default", "frontier", "solved"])
    parser.add_argument("python", help="the other installation's interpreter")
    parser.add_argument("--positions", type=Path, help="for default, and needed for solved")
    parser.add_argument("--count", type=int, default=40, help="positions for each number of edges")
    parser.add_argument("--edges", type=int, default=19, help="where the frontier's search begins")
    args = parser.parse_args()
    if args.measure == "solved" and not args.positions:
        parser.error("solved needs --positions")
    with installed() as ours, installed(args.python) as other:
        if args.measure == "default":
            compare_default([ours, other], args.positions or REFERENCE)
        elif args.measure == "frontier":
            find_frontier([ours, other], args.count, args.edges)
        else:
            check_solved([ours, other], args.positions)


if __name__ == "__main__":
    main()
