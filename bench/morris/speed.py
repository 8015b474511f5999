"""Nodes a second in each phase, how two threads scale, and how well the deadline is kept.

Every step made counts as a node. The positions come from games of the hard level against itself.
"""

import argparse
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

from bench.morris.peers import SanmillPlayer
from kmcore import Morris
from kmcore.match.players import Usage
from kmcore.morris.values import BoardName
from tools.morris.openings import random_opening
from tools.morris.players import SearchPlayer

_BOARDS: tuple[BoardName, ...] = ("classic", "cube")
_GAMES = 24
_POSITIONS = 40  # for each board and phase
_SETTLING_ROUNDS = 2  # in which the peer finds the depth that fills its time
_DEADLINES_MS = (1, 5, 20, 100)
_DEADLINE_TRIES = 25


def sample_positions(board: BoardName) -> dict[str, list[Morris]]:
    rng = Random(0)
    by_phase = defaultdict(list)
    for seed in range(_GAMES):
        game = random_opening(board, 4, rng)
        while turn := game.turn:
            choice = game.best_move(nodes=1000, seed=seed)
            if not game.state().captures_owed and choice.win_in is None:
                by_phase[game.state().phase[turn - 1]].append(game.copy())
            game.push(choice.move)
    return {
        phase: rng.sample(games, min(len(games), _POSITIONS)) for phase, games in by_phase.items()
    }


def nodes_a_second(games: list[Morris], time_ms: float) -> float:
    started = time.perf_counter()
    nodes = sum(game.best_move(time_ms=time_ms).nodes for game in games)
    return nodes / (time.perf_counter() - started)


def race(peer: SanmillPlayer, games: list[Morris], time_ms: float) -> tuple[float, float]:
    """Our nodes a CPU second and the peer's. They take turns, since a machine's speed drifts."""
    for game in games * _SETTLING_ROUNDS:
        peer.play(game, 0, 0)
    ours = SearchPlayer("classic", ms=time_ms)
    peer.usage = Usage()
    for game in games:
        ours.play(game, 0, 0)
        peer.play(game, 0, 0)
    return ours.usage.nodes_a_second, peer.usage.nodes_a_second


def thread_scaling(games: list[Morris], time_ms: float) -> float:
    def total(threads: int) -> float:
        shares = [[game.copy() for game in games] for _ in range(threads)]
        with ThreadPoolExecutor(threads) as pool:
            return sum(pool.map(nodes_a_second, shares, [time_ms] * threads))

    return total(2) / total(1)


def worst_overrun_ms(time_ms: float) -> float:
    """Among 1,320 flights, each time on a new thread, whose table is still untouched."""

    def overrun(seed: int) -> float:
        marks = Random(seed).sample("1" * 15 + "2" * 13 + "." * 88, 116)
        game = Morris(position=f"{''.join(marks)} 1 0 0 0 0")
        started = time.perf_counter()
        game.best_move(time_ms=time_ms)
        return (time.perf_counter() - started) * 1000 - time_ms

    def on_new_thread(seed: int) -> float:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(overrun, seed).result()

    return max(map(on_new_thread, range(_DEADLINE_TRIES)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ms", type=float, default=75, help="for each position")
    parser.add_argument("--peer", help="a UCI-style engine that reports its nodes, to compare")
    args = parser.parse_args()
    peer = SanmillPlayer(args.peer, args.ms) if args.peer else None
    for board in _BOARDS:
        positions = sample_positions(board)
        for phase, games in positions.items():
            if peer and board == "classic":
                speed, theirs = race(peer, games, args.ms)
                against = f", {speed / theirs:.2f} times the peer's {theirs / 1e6:.2f} M"
            else:
                speed, against = nodes_a_second(games, args.ms), ""
            print(f"{board}, {phase}: {speed / 1e6:.2f} M nodes/s{against}")
        print(f"{board}, two threads: {thread_scaling(positions['move'], args.ms):.2f} times one")
    for time_ms in _DEADLINES_MS:
        print(f"time_ms={time_ms}: at worst {worst_overrun_ms(time_ms):.2f} ms late")


if __name__ == "__main__":
    main()
