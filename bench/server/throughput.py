"""Requests a second for the quick operations, against a bare Starlette JSON echo in the same run.

The server runs as it comes, with metrics and a log line for each call. The per-client limits are
raised out of reach but not lifted, so that they too are paid for.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import uvloop

from bench.server.echo import Echo
from bench.server.plain_http import connection, request
from bench.server.rooms import random_game
from tools.processes import Process, Server

CONNECTIONS = 32
REQUESTS_EACH = 150


class Case(NamedTuple):
    title: str
    path: str
    bodies: list[dict[str, object]]


class Speed(NamedTuple):
    per_second: float
    cpu_seconds: float  # the server's, for one request


def _games(game: str, lengths: range, **fields: object) -> list[dict[str, object]]:
    return [{"game": game, "moves": random_game(game, steps), **fields} for steps in lengths]


CASES = [
    Case("games.state, dots, 0 to 40 steps", "/v1/state", _games("dots", range(41))),
    Case("games.state, cube, 0 to 200 steps", "/v1/state", _games("morris", range(0, 201, 5))),
    Case("book move, 0 to 7 edges", "/v1/ai/move", _games("dots", range(8), level="hard")),
]


async def measure(process: Process, path: str, bodies: list[dict[str, object]]) -> Speed:
    requests = [request(path, body) for body in bodies]

    async def keep_calling(first: int) -> None:
        async with connection(process.port) as ask:
            for message in islice(cycle(requests), first, first + REQUESTS_EACH):
                reply = await ask(message)
                assert reply.status == 200, reply

    started, cpu_before = time.perf_counter(), process.cpu_seconds
    await asyncio.gather(*map(keep_calling, range(CONNECTIONS)))
    count = CONNECTIONS * REQUESTS_EACH
    return Speed(
        count / (time.perf_counter() - started), (process.cpu_seconds - cpu_before) / count
    )


async def compare(case: Case, server: Server, echo: Echo, rounds: int) -> str:
    """The echo is sent the same bodies, in turns with the server."""
    pairs = [
        (await measure(server, case.path, case.bodies), await measure(echo, "/", case.bodies))
        for _ in range(rounds)
    ]
    ours, theirs = (
        statistics.median(speed.per_second for speed in speeds)
        for speeds in zip(*pairs, strict=True)
    )
    ratios = sorted(one.per_second / other.per_second for one, other in pairs)
    by_cpu = statistics.median(other.cpu_seconds / one.cpu_seconds for one, other in pairs)
    return (
        f"{case.title:34} {ours:5.0f} a second, echo {theirs:5.0f}: {statistics.median(ratios):.0%}"
        f" ({ratios[0]:.0%} to {ratios[-1]:.0%}); {by_cpu:.0%} by CPU time"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    rounds = parser.parse_args().rounds
    with (
        tempfile.TemporaryDirectory() as folder,
        Echo(Path(folder)) as echo,
        Server(Path(folder), rate_limit=10_000) as server,
    ):
        for case in CASES:
            print(await compare(case, server, echo, rounds), flush=True)


if __name__ == "__main__":
    uvloop.run(main())
