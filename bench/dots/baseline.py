"""The exact search, with an empty transposition table, against another program.

The program reads one EDGES string a line, and for each prints the edges drawn, the mover's margin
over the open boxes, its nodes and its CPU milliseconds.
"""

import argparse
import statistics
import subprocess
from pathlib import Path

from bench.dots.positions import REFERENCE, read_solved
from bench.dots.solve import Solution, solve
from kmcore import Dots
from kmcore.dots.search.base_kernel import TranspositionTable


def ask_baseline(program: Path, game: Dots) -> Solution:
    edges = game.position.split()[0]
    answer = subprocess.run(
        [program.resolve()], input=edges + "\n", capture_output=True, text=True, check=True
    )
    _, margin, nodes, ms = answer.stdout.split()
    return Solution(int(margin), int(nodes), float(ms) / 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--edges", type=int, default=12, help="edges drawn (default: 12)")
    parser.add_argument("--positions", type=Path, default=REFERENCE)
    args = parser.parse_args()
    games = [row.game for row in read_solved(args.positions) if len(row.game.moves) == args.edges]
    # Interleaving spreads the machine's noise over both.
    pairs = [
        (ask_baseline(args.program, game), solve(game, TranspositionTable())) for game in games
    ]
    theirs, ours = zip(*pairs, strict=True)
    if [solution.margin for solution in theirs] != [solution.margin for solution in ours]:
        raise SystemExit("the two programs disagree on a value")
    medians, totals = [], []
    for name, solutions in (("baseline", theirs), ("kmcore", ours)):
        times = [solution.seconds * 1000 for solution in solutions]
        medians.append(statistics.median(times))
        totals.append(sum(times))
        nodes = statistics.mean(solution.nodes for solution in solutions)
        print(
            f"{name:>8}: median {medians[-1]:.1f} ms, mean {totals[-1] / len(games):.1f} ms,"
            f" worst {max(times):.1f} ms, {nodes:,.0f} nodes a position"
        )
    by_median, by_total = medians[0] / medians[1], totals[0] / totals[1]
    print(f"kmcore is {by_median:.1f}x as fast by the median, and {by_total:.1f}x in total")


if __name__ == "__main__":
    main()
