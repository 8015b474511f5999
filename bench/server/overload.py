"""Many clients ask for hard cube searches at once, while others probe health and play in a room.

The searchers ask again as soon as they are answered or refused. They ignore Retry-After, as a
careless load test would.
"""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import orjson
import uvloop

from bench.server.plain_http import LOCAL, connection, request
from bench.server.probe import TIMEOUT_SECONDS, ProbeProcess, Timings
from bench.server.rooms import random_game
from tools.processes import Redis, Server

TIME_MS = 200


@dataclass
class Stats(Timings):
    statuses: Counter[object] = field(default_factory=Counter)
    answers: list[dict[str, int]] = field(default_factory=list)

    def time(self, kind: str, started: float) -> None:
        self.ms[kind].append((time.perf_counter() - started) * 1000)

    def describe(self, seconds: float) -> str:
        nodes = statistics.median(answer["nodes"] for answer in self.answers)
        degraded = statistics.fmean(answer["degraded"] for answer in self.answers)
        p99s = (f"{kind} {ms:.0f}" for kind, ms in self.p99s.items())
        return (
            f"{len(self.answers) / seconds:.0f} answers a second, median {nodes:,.0f} nodes, "
            f"{degraded:.0%} degraded, {self.statuses[503] / self.statuses.total():.0%} shed; "
            f"statuses {dict(self.statuses)}; p99 in ms: {', '.join(p99s)}"
        )


async def search(port: int, asks: list[bytes], pause: float, stats: Stats, until: float) -> None:
    random = Random()
    async with connection(port) as ask:
        is_first = True  # all connect at once, so a first call also waits for that
        while (started := time.perf_counter()) < until:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    reply = await ask(random.choice(asks))
            except TimeoutError:
                stats.statuses["timeout"] += 1
                return
            stats.statuses[reply.status] += 1
            if reply.status == 200:
                stats.time("first call" if is_first else "answer", started)
                stats.answers.append(orjson.loads(reply.body))
            else:
                assert b"retry-after" in reply.head, reply
                stats.time("first call" if is_first else "refusal", started)
                await asyncio.sleep(pause * random.uniform(0, 2))
            is_first = False


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, nargs="+", default=[1, 8, 64, 640, 1])
    parser.add_argument("--seconds", type=float, default=20, help="for each number of clients")
    parser.add_argument("--pause", type=float, default=0, help="mean seconds after a refusal")
    parser.add_argument("--server", help="another installation's kmserver, to run in place of ours")
    args = parser.parse_args()
    budget = {"game": "morris", "level": "hard", "time_ms": TIME_MS}
    games = [random_game("morris", steps) for steps in range(0, 160, 4)]
    asks = [request("/v1/ai/move", budget | {"moves": moves}) for moves in games]
    command = [args.server] if args.server else []
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder))
        server = stack.enter_context(Server(folder, command, redis_url=redis.url, rate_limit=0))
        process = stack.enter_context(ProbeProcess())
        for clients in args.clients:
            stats, until = Stats(), time.perf_counter() + args.seconds
            probe = process.probe(server.port, LOCAL, args.seconds, ("/healthz", "room"))
            searchers = (
                search(server.port, asks, args.pause, stats, until) for _ in range(clients)
            )
            await asyncio.gather(*searchers)
            stats.add(await probe)
            assert not stats.failures, stats.failures
            memory = f"{server.memory_bytes / 1e6:.0f} MB"
            print(f"{clients:3} clients: {stats.describe(args.seconds)}; {memory}", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
