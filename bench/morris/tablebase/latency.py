"""Times a position's outcome and a whole safe turn, from cold caches.

Before each position the tablebase is opened anew, and its files are dropped from the page cache.
"""

import argparse
import os
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from bench.morris.tablebase.positions import random_position
from kmcore import Morris, Tablebase


def time_turn(tablebase: Tablebase, game: Morris) -> tuple[float, float]:
    """Milliseconds on the clock, and of CPU."""
    started, cpu_started, player = time.perf_counter(), time.thread_time(), game.turn
    while game.turn == player:
        choice = game.best_move(nodes=1, tablebase=tablebase)
        assert choice.outcome
        game.push(choice.move)
    return (time.perf_counter() - started) * 1000, (time.thread_time() - cpu_started) * 1000


def drop_from_page_cache(folder: Path) -> None:
    for path in folder.glob("*.table"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the tablebase")
    parser.add_argument("--count", type=int, default=300)
    args = parser.parse_args()
    rng, times = Random(0), list[list[tuple[float, float]]]()
    while len(times) < args.count:
        if (game := random_position(rng)).turn:
            tablebase = Tablebase(args.folder)
            drop_from_page_cache(args.folder)
            cold = time_turn(tablebase, game.copy())
            times.append([cold, time_turn(tablebase, game.copy())])
    for name, samples in zip(("cold", "warm"), zip(*times, strict=True), strict=True):
        clock, cpu = zip(*samples, strict=True)
        print(
            f"{name}: median {median(clock):.2f} ms, p99 {quantiles(clock, n=100)[-1]:.2f} ms; "
            f"median CPU time {median(cpu):.2f} ms"
        )


if __name__ == "__main__":
    main()
