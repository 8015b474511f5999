"""Hard's answers and CPU time on solved positions, at the default budget, by edges drawn."""

import argparse
import math
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from bench.dots.positions import REFERENCE, Solved, read_solved


class Answer(NamedTuple):
    optimal: bool
    proven: bool
    false_proof: bool
    ms: float


def ask(solved: Solved) -> Answer:
    started = time.thread_time()
    choice = solved.game.best_move()
    ms = (time.thread_time() - started) * 1000
    optimal = solved.scores[choice.move] == solved.score
    exact = optimal and choice.score == solved.score
    return Answer(optimal, choice.proven, choice.proven and not exact, ms)


def print_row(label: object, answers: list[Answer]) -> None:
    optimal, proven, false_proofs, _ = map(sum, zip(*answers, strict=True))
    times = sorted(answer.ms for answer in answers)
    p99 = times[math.ceil(len(times) * 0.99) - 1]
    print(
        f"{label:>5} {len(answers):>9} {optimal:>7} {proven:>6} {false_proofs:>5}"
        f" {statistics.median(times):>9.2f} {p99:>8.2f} {times[-1]:>8.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="?", type=Path, default=REFERENCE)
    by_edges = defaultdict(list)
    for solved in read_solved(parser.parse_args().positions):
        by_edges[len(solved.game.moves)].append(ask(solved))
    print("edges positions optimal proven false median_ms   p99_ms worst_ms")
    for edges, answers in sorted(by_edges.items()):
        print_row(edges, answers)
    print_row("all", [answer for answers in by_edges.values() for answer in answers])


if __name__ == "__main__":
    main()
