"""Both games' nodes a second, their gain from a second thread, and how they keep to time."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from kmcore import Dots, Game, Morris

SEARCH_MS = 200
SAMPLES = 10
DEADLINES_MS = (1, 10, 100)


def opened(game: Game[Any], steps: int, seed: int) -> Game[Any]:
    rng = Random(seed)
    for _ in range(steps):
        game.push(game.best_move("medium", seed=rng.getrandbits(32)).move)
    return game


def widest_flying(seed: int) -> Morris:
    """The most flights that a cube position offers: 15 pieces against the fewest that play on."""
    nodes = list("1" * 15 + "2" * 8 + "." * 93)
    Random(seed).shuffle(nodes)
    return Morris(position=f"{''.join(nodes)} 1 0 0 0 0")


def workloads() -> dict[str, list[Game[Any]]]:
    seeds = range(SAMPLES)
    return {
        "dots, 10 edges drawn": [opened(Dots(), 10, seed) for seed in seeds],
        "dots, 5x5, 26 drawn": [opened(Dots(rows=5, cols=5), 26, seed) for seed in seeds],
        "classic, 8 steps in": [opened(Morris(board="classic"), 8, seed) for seed in seeds],
        "cube, 30 steps in": [opened(Morris(), 30, seed) for seed in seeds],
        "cube, widest flying": [widest_flying(seed) for seed in seeds],
    }


def search_all(games: list[Game[Any]]) -> int:
    """Seed and nodes make every search start from an empty table."""
    return sum(game.best_move(time_ms=SEARCH_MS, nodes=10**12, seed=1).nodes for game in games)


def nodes_a_cpu_second(games: list[Game[Any]]) -> float:
    started = time.thread_time()
    return search_all(games) / (time.thread_time() - started)


def nodes_a_second(games: list[Game[Any]], threads: int) -> float:
    copies = [[game.copy() for game in games] for _ in range(threads)]
    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(search_all, copies)) / (time.perf_counter() - started)


def overrun_ms(game: Game[Any], time_ms: float) -> float:
    started = time.perf_counter()
    game.best_move(time_ms=time_ms)
    return (time.perf_counter() - started) * 1000 - time_ms


def main() -> None:
    print(f"{'positions':<22} M nodes/s  two threads  worst overrun")
    for name, games in workloads().items():
        speed = nodes_a_cpu_second(games) / 1e6
        gain = nodes_a_second(games, 2) / nodes_a_second(games, 1)
        overrun = max(overrun_ms(game, time_ms) for game in games for time_ms in DEADLINES_MS)
        print(f"{name:<22} {speed:>9.2f} {gain:>11.2f}x {overrun:>11.2f} ms", flush=True)


if __name__ == "__main__":
    main()
