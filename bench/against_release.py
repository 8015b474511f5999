"""Our nodes a second against another installation's, for dots, classic Morris and the cube.

Each side searches the same positions in its own process, through the public API alone, with a fixed
seed and node limit. They alternate search by search and are timed by CPU, so a machine's drift
falls on both. Every round starts new processes, since memory layout alone can shift a speed.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count, islice
from statistics import median
from typing import Any

import kmcore

Search = dict[str, Any]

# A game's name, its options, and the plies at which positions are taken from it.
SUITES: dict[str, tuple[str, dict[str, Any], range]] = {
    "dots": ("dots", {"rows": 5, "cols": 5}, range(4, 28, 4)),
    "classic": ("morris", {"board": "classic"}, range(2, 44, 7)),
    "cube": ("morris", {"board": "cube"}, range(4, 190, 31)),
}
_FOREVER_MS = 3_600_000


@dataclass
class Usage:
    nodes: int = 0
    cpu_seconds: float = 0

    @property
    def speed(self) -> float:
        return self.nodes / self.cpu_seconds


def searches(suite: str, nodes: int) -> Iterator[Search]:
    """Endless positions from games of the medium level against itself."""
    name, options, plies = SUITES[suite]
    for seed in count():
        game = kmcore.GAMES[name](**options)
        while not game.result and len(game.moves) <= plies[-1]:
            if len(game.moves) in plies:
                yield {"game": name, "options": options, "moves": game.moves, "nodes": nodes}
            game.push(game.best_move("medium", seed=1000 * seed + len(game.moves)).move)


def serve() -> None:
    """Answer each search on standard input with its nodes and its CPU time."""
    for search in map(json.loads, sys.stdin):
        game = kmcore.GAMES[search["game"]](**search["options"])
        game.play(search["moves"])
        started = time.process_time()
        choice = game.best_move("hard", nodes=search["nodes"], seed=1, time_ms=_FOREVER_MS)
        print(json.dumps([choice.nodes, time.process_time() - started]), flush=True)


class Installation:
    """This file, served by some Python. Isolated mode keeps the checkout off its import path."""

    def __init__(self, python: str, stack: ExitStack) -> None:
        self._python = python
        command, pipe = [python, "-I", __file__, "--serve"], subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self._process = stack.enter_context(process)

    def run(self, search: Search, usage: Usage) -> None:
        assert self._process.stdout
        print(json.dumps(search), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        if not reply:
            raise RuntimeError(f"{self._python} ended without searching; does it have kmcore?")
        nodes, cpu_seconds = json.loads(reply)
        usage.nodes += nodes
        usage.cpu_seconds += cpu_seconds


def race(other_python: str, batch: list[Search]) -> tuple[Usage, Usage]:
    """One round: our usage and the other's."""
    ours, theirs = Usage(), Usage()
    with ExitStack() as stack:
        sides = [
            (Installation(sys.executable, stack), ours),
            (Installation(other_python, stack), theirs),
        ]
        for installation, _ in sides:
            installation.run(batch[0], Usage())  # a warm-up, which allocates the tables
        for search in batch:
            for installation, usage in sides:
                installation.run(search, usage)
            sides.reverse()
    return ours, theirs


def describe(rounds: list[tuple[Usage, Usage]]) -> str:
    ratios = [ours.speed / theirs.speed for ours, theirs in rounds]
    ours, theirs = (median(usage.speed for usage in side) for side in zip(*rounds, strict=True))
    same = all(one.nodes == other.nodes for one, other in rounds)
    return (
        f"{median(ratios):.3f} times the other's speed ({min(ratios):.3f} to {max(ratios):.3f}); "
        f"{ours / 1e6:.2f} against {theirs / 1e6:.2f} M nodes/s, "
        f"with {'the same' if same else 'different'} node counts"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the other installation's interpreter")
    parser.add_argument("--nodes", type=int, default=200_000, help="for each search")
    parser.add_argument("--positions", type=int, default=24, help="for each game")
    parser.add_argument("--rounds", type=int, default=7, help="of which the median is given")
    args = parser.parse_args()
    for suite in SUITES:
        batch = list(islice(searches(suite, args.nodes), args.positions))
        print(f"{suite}: {describe([race(args.python, batch) for _ in range(args.rounds)])}")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
