"""Hard, as the kmcore of some Python plays it, in a process of its own.

The process runs this file, and uses only the public API, so that any version will do.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from kmcore import Dots

_UNLIMITED = 10**15


class Answer(NamedTuple):
    move: str
    score: int
    proven: bool
    cpu_ms: float


class Installed(NamedTuple):
    requests: IO[str]
    replies: IO[str]

    def ask(self, game: Dots, time_ms: float, *, cold: bool = False) -> Answer:
        """With `cold`, the search starts from an empty transposition table."""
        size = {"rows": game.options.rows, "cols": game.options.cols}
        limits = {"time_ms": time_ms} | ({"nodes": _UNLIMITED, "seed": 1} if cold else {})
        print(json.dumps([size, game.position, limits]), file=self.requests, flush=True)
        if reply := self.replies.readline():
            return Answer(*json.loads(reply))
        raise RuntimeError("a player ended without a step; does its Python have kmcore?")


@contextmanager
def installed(python: str | None = None) -> Iterator[Installed]:
    """By default it is this checkout. Isolated mode keeps that off another Python's path."""
    command = [python, "-I", __file__] if python else [sys.executable, "-m", __name__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin
        assert process.stdout
        yield Installed(process.stdin, process.stdout)


def serve() -> None:
    for size, position, limits in map(json.loads, sys.stdin):
        game = Dots(**size, position=position)
        started = time.thread_time()
        choice = game.best_move(**limits)
        cpu_ms = (time.thread_time() - started) * 1000
        print(json.dumps([choice.move, choice.score, choice.proven, cpu_ms]), flush=True)


if __name__ == "__main__":
    serve()
