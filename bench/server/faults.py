"""Rooms play on two replicas while those and Redis are killed, and connections are cut."""

import argparse
import asyncio
import itertools
import json
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.server.client import Json
from bench.server.fault_players import Player, World
from kmcore import new_game
from tools.processes import DURABLE, HOST, Process, Redis, Server
from tools.proxy import Proxy

ROOMS = 200
FAULTS = ["replica killed", "reply lost", "Redis killed", "clients cut", "Redis links cut"]

_PLANS: list[Json] = [
    {"game": "dots", "options": {"rows": 2, "cols": 3}},
    {"game": "morris", "options": {"board": "classic"}},
    {"game": "dots", "options": {"rows": 3, "cols": 3}, "mode": "computer", "level": "hard"},
    {"game": "morris", "mode": "computer", "seat": 2},
]
_CALM_SECONDS = (0.5, 2.0)
_SETTLE_SECONDS = 40


class Play(NamedTuple):
    games: int
    confirmed_moves: int
    findings: list[str]


class Report(NamedTuple):
    games: int
    confirmed_moves: int
    retries: int
    faults: Counter[str]
    findings: list[str]


async def _keep_playing(world: World, plan: Json, games: list[list[Player]]) -> None:
    while not world.winding_down:
        await world.pause()
        seats = [await world.insist("room.create", **plan)]
        if invite := seats[0]["invite"]:
            seats.append(await world.insist("room.join", id=seats[0]["room"]["id"], invite=invite))
        players = [Player(world, seat) for seat in seats]
        games.append(players)
        await asyncio.gather(*(player.play() for player in players))


async def _strike(
    fault: str, world: World, redis: Redis, servers: list[Server], proxy: Proxy
) -> None:
    if fault == "reply lost":
        proxy.lose_reply_to(b"EVALSHA")
    elif fault == "Redis links cut":
        proxy.cut()
    elif fault == "clients cut":
        for client in world.clients:
            if world.random.getrandbits(1):
                client.cut()
    else:
        victim: Process = redis if fault == "Redis killed" else world.random.choice(servers)
        victim.kill()
        await asyncio.to_thread(victim.start)


def _check(players: list[Player], stored: Json) -> Iterator[str]:
    moves = stored["moves"].split()
    game = new_game(stored["game"], stored["options"])
    by_people = {}
    for place, move in enumerate(moves):
        if game.turn != stored["computer"]:
            by_people[place] = move
        game.push(move)
    confirmed = {place: move for player in players for place, move in player.confirmed.items()}
    if confirmed.items() - by_people.items():
        yield "a confirmed move was lost"
    if by_people.items() - confirmed.items() or stored["version"] != len(moves):
        yield "a move was stored that was not confirmed once"
    if any(told != moves[: len(told)] for player in players for told in player.told):
        yield "a client was told of a move that is not stored"
    if stored["computer"] and game.turn == stored["computer"]:
        yield "the computer still owes a reply"
    if any(player.pending or player.room["state"]["moves"] != moves for player in players):
        yield "a client did not end on the stored state"


def _findings(games: list[list[Player]], redis: Redis) -> list[str]:
    with redis.client() as client:
        stored = client.mget([f"km:room:{{{players[0].id}}}" for players in games])
    return [
        f"room {players[0].id}: {finding}"
        for players, room in zip(games, stored, strict=True)
        for finding in (_check(players, json.loads(room)) if room else ["it is gone"])
    ]


async def play_through(trouble: Awaitable[None], world: World, redis: Redis) -> Play:
    """Keep the rooms playing until the trouble is over. Then let them settle, and check them."""
    games: list[list[Player]] = []
    async with asyncio.TaskGroup() as group:
        plans = itertools.islice(itertools.cycle(_PLANS), ROOMS)
        tables = [group.create_task(_keep_playing(world, plan, games)) for plan in plans]
        await trouble
        world.winding_down = True
        for _ in range(_SETTLE_SECONDS):
            await asyncio.sleep(1)
            if not (findings := _findings(games, redis)):
                break
        for table in tables:
            table.cancel()
    confirmed = sum(len(player.confirmed) for players in games for player in players)
    return Play(len(games), confirmed, findings if confirmed else ["no move was confirmed"])


def logged_faults(servers: Iterable[Server]) -> list[str]:
    lines = (line for server in servers for line in server.log.splitlines())
    return [f"a server logged a fault: {line}" for line in lines if "Traceback" in line]


async def run(folder: Path, seconds: float, seed: int = 1) -> Report:
    """Strike for `seconds`, and with each fault at least once."""
    struck = Counter[str]()

    async def strike() -> None:
        end, faults = time.monotonic() + seconds, itertools.cycle(FAULTS)
        while time.monotonic() < end or len(struck) < len(FAULTS):
            await asyncio.sleep(world.random.uniform(*_CALM_SECONDS))
            struck[fault := next(faults)] += 1
            await _strike(fault, world, redis, [first, second], proxy)

    with (
        Redis(folder, *DURABLE) as redis,
        Proxy(redis.port) as proxy,
        Server(folder, redis_url=f"redis://{HOST}:{proxy.port}") as first,
        Server(folder, redis_url=f"redis://{HOST}:{proxy.port}") as second,
    ):
        world = World([first.port, second.port], Random(seed))
        play = await play_through(strike(), world, redis)
        findings = play.findings + logged_faults([first, second])
    return Report(play.games, play.confirmed_moves, world.retries.total(), struck, findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(run(Path(folder), arguments.seconds, arguments.seed))
    print(
        f"{report.games} games, {report.confirmed_moves} confirmed moves, {report.retries} retries"
    )
    print(", ".join(f"{fault}: {times}" for fault, times in report.faults.items()))
    print("\n".join(report.findings) or "nothing lost, doubled, owed or stale")
    raise SystemExit(bool(report.findings))


if __name__ == "__main__":
    main()
