"""CPU for one confirmed WebSocket move that reaches both seats, against a bare Starlette echo.

The cases take turns within each round, so that a slow spell of the machine falls on all alike.
"""

import argparse
import asyncio
import contextlib
import secrets
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import uvloop

from bench.load.scenarios.options import number
from bench.server.client import Json
from bench.server.echo import Echo
from bench.server.rooms import SeatedRoom, random_game, seated_room
from tools.processes import DURABLE, Redis, Server

ROOMS = 32
ECHOES = 5000
STEPS = {"dots": range(40), "morris": range(280, 320)}  # those that are measured
EARLIER_STEPS = 2  # in each round before the measured one


class Setup(NamedTuple):
    """Cases with the same set-up share their processes."""

    game: str = "dots"
    replicas: int = 1
    stored: int = 1000
    redis_options: tuple[str, ...] = ()
    rate_limit: float = 0
    command: tuple[str, ...] = ()


class Case(NamedTuple):
    title: str
    setup: Setup = Setup()
    at_once: int = ROOMS
    round: int = 1
    room: Json | None = None  # more fields for room.create


_TIMED = {"clock": {"initial_s": 600, "increment_s": 2}}
CASES = {
    "plain": Case("dots"),
    "timed": Case("dots, timed", room=_TIMED),
    "public": Case("dots, timed and public", room=_TIMED | {"public": True}),
    "round-25": Case("dots, in round 25", round=25),
    "limits": Case("dots, limits on but out of reach", Setup(rate_limit=1e6)),
    "alone": Case("dots, one room at a time", at_once=1),
    "replicas": Case("dots, seats on two replicas", Setup(replicas=2)),
    "fsync": Case("dots, appendfsync always", Setup(redis_options=DURABLE)),
    "stored": Case("dots, 100,000 rooms stored", Setup(stored=100_000)),
    "cube": Case("cube, steps 281 to 320", Setup(game="morris")),
}


class Deployment(NamedTuple):
    redis: Redis
    servers: list[Server]

    @property
    def cpu_seconds(self) -> float:
        return sum(process.cpu_seconds for process in (self.redis, *self.servers))


async def move_cost(case: Case, deployment: Deployment) -> float:
    """CPU seconds for one move, in Redis and every server together."""
    game, ports = case.setup.game, [server.port for server in deployment.servers]
    steps = STEPS[game]
    moves = random_game(game, steps.stop)

    async def prepare(room: SeatedRoom) -> None:
        for _ in range(1, case.round):
            await room.play(moves[:EARLIER_STEPS])
            await room.rematch()
        await room.play(moves[: steps.start])

    async with contextlib.AsyncExitStack() as stack:
        rooms = [
            await stack.enter_async_context(seated_room(game, ports, **case.room or {}))
            for _ in range(ROOMS)
        ]
        await asyncio.gather(*map(prepare, rooms))
        before = deployment.cpu_seconds
        for first in range(0, ROOMS, case.at_once):
            playing = rooms[first : first + case.at_once]
            await asyncio.gather(*(each.play(moves[steps.start :]) for each in playing))
        return (deployment.cpu_seconds - before) / (ROOMS * len(steps))


def fill(redis: Redis, rooms: int) -> float:
    """Copy a played room under new ids, and return the bytes that Redis uses for each."""
    with redis.client() as client, client.pipeline(transaction=False) as pipeline:
        key = client.randomkey()
        id, room = key.partition(b"{")[2][:-1], client.get(key)
        client.flushall()
        before: int = client.info("memory")["used_memory"]
        for count in range(1, rooms + 1):
            copy = secrets.token_hex(16).encode()
            pipeline.set(key.replace(id, copy), room.replace(id, copy), ex=3600)
            if count % 100 == 0:
                pipeline.execute()
        after: int = client.info("memory")["used_memory"]
    return (after - before) / rooms


async def deploy(setup: Setup, folder: Path, stack: contextlib.ExitStack) -> Deployment:
    redis = stack.enter_context(Redis(folder, *setup.redis_options))
    servers = [
        Server(folder, setup.command, redis_url=redis.url, rate_limit=setup.rate_limit)
        for _ in range(setup.replicas)
    ]
    deployment = Deployment(redis, [stack.enter_context(server) for server in servers])
    await move_cost(Case("warms up, and leaves rooms to copy", setup), deployment)
    return deployment


def _ratio(costs: list[float], baselines: list[float]) -> str:
    ratios = sorted(cost / baseline for cost, baseline in zip(costs, baselines, strict=True))
    return f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


async def measure(cases: list[Case], rounds: int, folder: Path) -> None:
    moves: dict[str, list[float]] = {case.title: [] for case in cases}
    echoes: dict[int, list[float]] = defaultdict(list)  # by concurrency
    with contextlib.ExitStack() as stack:
        echo = stack.enter_context(Echo(folder))
        await echo.cost(ECHOES, ROOMS)
        setups = {case.setup for case in cases}
        deployments = {setup: await deploy(setup, folder, stack) for setup in setups}
        room_bytes = {setup: fill(deployments[setup].redis, setup.stored) for setup in setups}
        for turn in range(rounds):
            for case in cases[:: -1 if turn % 2 else 1]:
                moves[case.title].append(await move_cost(case, deployments[case.setup]))
            for at_once in {case.at_once for case in cases}:
                echoes[at_once].append(await echo.cost(ECHOES, at_once))
    for case in cases:
        own, bare = moves[case.title], echoes[case.at_once]
        print(
            f"{case.title:42} move {statistics.median(own) * 1e6:4.0f} us, "
            f"echo {statistics.median(bare) * 1e6:3.0f} us, {_ratio(own, bare)} echoes, "
            f"{_ratio(own, moves[cases[0].title])} of the first"
        )
    for game, size in {setup.game: size for setup, size in room_bytes.items()}.items():
        print(f"an untimed room of {game} takes {size:.0f} bytes")


def _case(name: str) -> Case:
    if name not in CASES:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(CASES)}")
    return CASES[name]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="*", type=_case, help=f"of {', '.join(CASES)} (default: all)"
    )
    parser.add_argument("--rounds", type=number(1, whole=True), default=5)
    parser.add_argument(
        "--server", type=Path, help="another installation's kmserver, to run the untimed cases too"
    )
    given = parser.parse_args()
    if given.server and not given.server.is_file():
        parser.error(f"--server: there is no program at {given.server}")
    cases = []
    for case in {case.title: case for case in given.cases or CASES.values()}.values():
        cases.append(case)
        if given.server and not case.room:
            setup = case.setup._replace(command=(str(given.server.absolute()),))
            cases.append(case._replace(title=f"{case.title} [--server]", setup=setup))
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(measure(cases, given.rounds, Path(folder)))


if __name__ == "__main__":
    main()
