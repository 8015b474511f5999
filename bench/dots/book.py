"""What the opening book costs to load, and what an exact review of a whole game costs."""

import argparse
import statistics
import time

import psutil

from kmcore import Dots
from kmcore.dots.book.file import SHIPPED, load_book

REVIEW_MS = 10_000


def resident_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def review_seconds(seed: int) -> float:
    game = Dots()
    while game.turn:
        game.push(game.best_move("medium", seed=seed * 100 + len(game.moves)).move)
    started = time.thread_time()
    if not all(step.proven for step in game.review(time_ms=REVIEW_MS).steps):
        raise SystemExit(f"this game's review is not exact: {' '.join(game.moves)}")
    return time.thread_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    before, started = resident_mb(), time.thread_time()
    book = load_book(SHIPPED)
    seconds, memory = time.thread_time() - started, resident_mb() - before
    assert book
    size = SHIPPED.stat().st_size / 1e6
    print(f"book: {size:.1f} MB, loads in {seconds:.2f} s and adds {memory:.0f} MB of memory")
    times = [review_seconds(seed) for seed in range(games)]
    print(
        f"{games} exact reviews: median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
