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
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import orjson
import uvloop

from bench.server.plain_http import connection, request
from bench.server.rooms import random_game
from tools.processes import Redis, Server

TIME_MS = 200
TIMEOUT_SECONDS = 5  # a slower answer is a timeout
PROBE_INTERVAL_SECONDS = 0.02


@dataclass
class Stats:
    statuses: Counter[object] = field(default_factory=Counter)
    answers: list[dict[str, int]] = field(default_factory=list)
    ms: dict[str, list[float]] = field(default_factory=dict)

    def time(self, kind: str, started: float) -> None:
        self.ms.setdefault(kind, []).append((time.perf_counter() - started) * 1000)

    def describe(self, seconds: float) -> str:
        nodes = statistics.median(answer["nodes"] for answer in self.answers)
        degraded = statistics.fmean(answer["degraded"] for answer in self.answers)
        p99s = (
            f"{kind} {statistics.quantiles(ms, n=100, method='inclusive')[-1]:.0f}"
            for kind, ms in sorted(self.ms.items())
        )
        return (
            f"{len(self.answers) / seconds:.0f} answers a second, median {nodes:,.0f} nodes, "
            f"{degraded:.0%} degraded, {self.statuses[503] / self.statuses.total():.0%} shed; "
            f"statuses {dict(self.statuses)}; p99 in ms: {', '.join(p99s)}"
        )


async def search(port: int, asks: list[bytes], pause: float, stats: Stats, until: float) -> None:
    random = Random()
    async with connection(port) as ask:
        while (started := time.perf_counter()) < until:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    reply = await ask(random.choice(asks))
            except TimeoutError:
                stats.statuses["timeout"] += 1
                return
            stats.statuses[reply.status] += 1
            if reply.status == 200:
                stats.time("answer", started)
                stats.answers.append(orjson.loads(reply.body))
            else:
                assert b"retry-after" in reply.head, reply
                stats.time("refusal", started)
                await asyncio.sleep(pause * random.uniform(0, 2))


async def play_and_probe(port: int, seconds: float) -> dict[str, list[float]]:
    stats, until = Stats(), time.perf_counter() + seconds
    async with connection(port) as ask:

        async def timed(kind: str, path: str, fields: object = None, token: str = "") -> Any:
            await asyncio.sleep(PROBE_INTERVAL_SECONDS)
            started = time.perf_counter()
            reply = await ask(request(path, fields, token))
            assert reply.status < 300, reply
            stats.time(kind, started)
            return orjson.loads(reply.body)

        while time.perf_counter() < until:
            host = await timed("room", "/v1/rooms", {"game": "dots"})
            path = f"/v1/rooms/{host['room']['id']}"
            guest = await timed("room", f"{path}/join", {"invite": host["invite"]})
            state = guest["room"]["state"]
            while state["turn"] and time.perf_counter() < until:
                await timed("/healthz", "/healthz")
                token = (host, guest)[state["turn"] - 1]["token"]
                room = await timed("room", f"{path}/move", {"move": state["legal"][0]}, token)
                state = room["state"]
    return stats.ms


def run_probe(port: int, seconds: float) -> dict[str, list[float]]:
    """In a process of its own, so that its times are the server's and not the searchers'."""
    return uvloop.run(play_and_probe(port, seconds))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, nargs="+", default=[1, 8, 64, 640, 1])
    parser.add_argument("--seconds", type=float, default=20, help="for each number of clients")
    parser.add_argument("--pause", type=float, default=0, help="mean seconds after a refusal")
    args = parser.parse_args()
    budget = {"game": "morris", "level": "hard", "time_ms": TIME_MS}
    games = [random_game("morris", steps) for steps in range(0, 160, 4)]
    asks = [request("/v1/ai/move", budget | {"moves": moves}) for moves in games]
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder))
        server = stack.enter_context(Server(folder, redis_url=redis.url, rate_limit=0))
        process = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        process.submit(run_probe, server.port, 0).result()
        for clients in args.clients:
            stats, until = Stats(), time.perf_counter() + args.seconds
            probe = process.submit(run_probe, server.port, args.seconds)
            searchers = (
                search(server.port, asks, args.pause, stats, until) for _ in range(clients)
            )
            await asyncio.gather(*searchers)
            stats.ms |= probe.result()
            memory = f"{server.memory_bytes / 1e6:.0f} MB"
            print(f"{clients:3} clients: {stats.describe(args.seconds)}; {memory}", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
