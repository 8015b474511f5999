"""CPU for one confirmed WebSocket move that reaches both seats, against a bare Starlette echo."""

import asyncio
import contextlib
import secrets
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

import uvloop

from bench.server.echo import Echo
from bench.server.rooms import random_game, seated_room
from tools.processes import DURABLE, Redis, Server

ROOMS = 32
ECHOES = 5000
STEPS = {"dots": range(40), "morris": range(280, 320)}  # those that are measured


class Case(NamedTuple):
    title: str
    game: str = "dots"
    at_once: int = ROOMS
    rounds: int = 15
    replicas: int = 1
    stored: int = 1000
    redis_options: tuple[str, ...] = ()


CASES = [
    Case("dots"),
    Case("dots, one room at a time", at_once=1),
    Case("dots, seats on two replicas", replicas=2),
    Case("dots, appendfsync always", redis_options=DURABLE),
    Case("dots, 100,000 rooms stored", stored=100_000),
    Case("cube, steps 281 to 320", game="morris", rounds=5),
]


async def move_cost(case: Case, redis: Redis, servers: list[Server]) -> float:
    """CPU seconds for one move, in Redis and every server together."""
    steps = STEPS[case.game]
    moves = random_game(case.game, steps.stop)
    ports = [server.port for server in servers]
    async with contextlib.AsyncExitStack() as stack:
        rooms = [
            await stack.enter_async_context(seated_room(case.game, ports)) for _ in range(ROOMS)
        ]
        await asyncio.gather(*(each.play(moves[: steps.start]) for each in rooms))
        before = sum(process.cpu_seconds for process in (redis, *servers))
        for first in range(0, ROOMS, case.at_once):
            playing = rooms[first : first + case.at_once]
            await asyncio.gather(*(each.play(moves[steps.start :]) for each in playing))
        spent = sum(process.cpu_seconds for process in (redis, *servers)) - before
    return spent / (ROOMS * len(steps))


def fill(redis: Redis, rooms: int) -> float:
    """Copy a played room under new ids, and return the bytes that Redis uses for each."""
    with redis.client() as client, client.pipeline(transaction=False) as pipeline:
        key = client.randomkey()
        id, room = key.partition(b"{")[2][:-1], client.get(key)
        client.flushall()
        before: int = client.info("memory")["used_memory"]
        for number in range(1, rooms + 1):
            copy = secrets.token_hex(16).encode()
            pipeline.set(key.replace(id, copy), room.replace(id, copy), ex=3600)
            if number % 100 == 0:
                pipeline.execute()
        after: int = client.info("memory")["used_memory"]
    return (after - before) / rooms


async def measure(case: Case, folder: Path, echo: Echo) -> None:
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(Redis(folder, *case.redis_options))
        servers = [Server(folder, redis_url=redis.url) for _ in range(case.replicas)]
        for server in servers:
            stack.enter_context(server)
        await move_cost(case, redis, servers)  # warms up, and leaves rooms to copy
        room_bytes = fill(redis, case.stored)
        rounds = [
            (await move_cost(case, redis, servers), await echo.cost(ECHOES, case.at_once))
            for _ in range(case.rounds)
        ]
    move, request = (statistics.median(costs) * 1e6 for costs in zip(*rounds, strict=True))
    ratios = sorted(move / request for move, request in rounds)
    print(
        f"{case.title:30} move {move:4.0f} us, echo {request:3.0f} us, "
        f"ratio {statistics.median(ratios):.1f} ({ratios[0]:.1f} to {ratios[-1]:.1f}), "
        f"{room_bytes:.0f} bytes a room",
        flush=True,
    )


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Echo(Path(folder)) as echo:
        await echo.cost(ECHOES, ROOMS)
        for case in CASES:
            await measure(case, Path(folder), echo)


if __name__ == "__main__":
    uvloop.run(main())
