"""Nodes per second, the speedup from a second thread, and the overrun of the deadline."""

import time
from concurrent.futures import ThreadPoolExecutor

from bench.dots.positions import after_medium
from kmcore import Dots

SEARCH_MS = 50
SAMPLES = 30
DEADLINES_MS = (1, 5, 20)
WORKLOADS = {
    "4x4, 12 edges drawn": (4, 12),
    "5x5, 20 edges drawn": (5, 20),
    "5x5, empty": (5, 0),
    "7x7, 54 edges drawn": (7, 54),
    "7x7, empty": (7, 0),
}


def search_all(games: list[Dots]) -> int:
    """Seed and nodes make every search start from an empty transposition table."""
    return sum(game.best_move(time_ms=SEARCH_MS, nodes=10**12, seed=1).nodes for game in games)


def nodes_per_cpu_second(games: list[Dots]) -> float:
    started = time.thread_time()
    return search_all(games) / (time.thread_time() - started)


def nodes_per_second(games: list[Dots], threads: int) -> float:
    copies = [[game.copy() for game in games] for _ in range(threads)]
    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(search_all, copies)) / (time.perf_counter() - started)


def overrun_ms(game: Dots, time_ms: float) -> float:
    started = time.perf_counter()
    game.best_move(time_ms=time_ms)
    return (time.perf_counter() - started) * 1000 - time_ms


def main() -> None:
    print(f"{'positions':<22} M nodes/s  two threads  worst overrun")
    for name, (side, steps) in WORKLOADS.items():
        games = [after_medium(side, steps, seed) for seed in range(SAMPLES)]
        speed = nodes_per_cpu_second(games) / 1e6
        speedup = nodes_per_second(games, 2) / nodes_per_second(games, 1)
        overrun = max(overrun_ms(game, time_ms) for game in games for time_ms in DEADLINES_MS)
        print(f"{name:<22} {speed:>9.2f} {speedup:>11.2f}x {overrun:>11.2f} ms", flush=True)


if __name__ == "__main__":
    main()
