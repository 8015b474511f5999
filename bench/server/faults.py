"""Fault injection: rooms play on two replicas while processes are killed and connections cut."""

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
from bench.server.players import Player, Simulation
from kmcore import new_game
from tools.processes import DURABLE, HOST, Process, Redis, Server
from tools.proxy import Proxy

ROOMS = 200
FAULTS = ["replica killed", "reply lost", "Redis killed", "clients cut", "Redis links cut"]

_ROOM_KINDS: list[Json] = [
    {"game": "dots", "options": {"rows": 2, "cols": 3}},
    {"game": "morris", "options": {"board": "classic"}},
    {"game": "dots", "options": {"rows": 3, "cols": 3}, "mode": "computer", "level": "hard"},
    {"game": "morris", "mode": "computer", "seat": 2},
]
_INTERVAL_SECONDS = (0.5, 2.0)
_SETTLE_SECONDS = 40


class Play(NamedTuple):
    games: int
    confirmed_moves: int
    violations: list[str]


class Report(NamedTuple):
    games: int
    confirmed_moves: int
    retries: int
    faults: Counter[str]
    violations: list[str]


async def _keep_playing(simulation: Simulation, kind: Json, games: list[list[Player]]) -> None:
    while not simulation.stopping:
        await simulation.pause()
        seats = [await simulation.call_with_retries("room.create", **kind)]
        if invite := seats[0]["invite"]:
            seats.append(
                await simulation.call_with_retries(
                    "room.join", id=seats[0]["room"]["id"], invite=invite
                )
            )
        players = [Player(simulation, seat) for seat in seats]
        games.append(players)
        await asyncio.gather(*(player.play() for player in players))


async def _inject(
    fault: str, simulation: Simulation, redis: Redis, servers: list[Server], proxy: Proxy
) -> None:
    if fault == "reply lost":
        proxy.lose_reply_to(b"EVALSHA")
    elif fault == "Redis links cut":
        proxy.cut()
    elif fault == "clients cut":
        for client in simulation.clients:
            if simulation.random.getrandbits(1):
                client.cut()
    else:
        victim: Process = redis if fault == "Redis killed" else simulation.random.choice(servers)
        victim.kill()
        await asyncio.to_thread(victim.start)


def _check(players: list[Player], stored: Json) -> Iterator[str]:
    moves = stored["moves"].split()
    game = new_game(stored["game"], stored["options"])
    by_people = {}
    for ply, move in enumerate(moves):
        if game.turn != stored["computer"]:
            by_people[ply] = move
        game.push(move)
    confirmed = {ply: move for player in players for ply, move in player.confirmed.items()}
    if confirmed.items() - by_people.items():
        yield "a confirmed move was lost"
    if by_people.items() - confirmed.items() or stored["version"] != len(moves):
        yield "a move was stored that was not confirmed once"
    if any(seen != moves[: len(seen)] for player in players for seen in player.seen):
        yield "a client was told of a move that is not stored"
    if stored["computer"] and game.turn == stored["computer"]:
        yield "the computer still owes a reply"
    if any(player.pending or player.room["state"]["moves"] != moves for player in players):
        yield "a client did not end on the stored state"


def _violations(games: list[list[Player]], redis: Redis) -> list[str]:
    with redis.client() as client:
        stored = client.mget([f"km:room:{{{players[0].id}}}" for players in games])
    return [
        f"room {players[0].id}: {violation}"
        for players, room in zip(games, stored, strict=True)
        for violation in (_check(players, json.loads(room)) if room else ["it is gone"])
    ]


async def play_through(disruption: Awaitable[None], simulation: Simulation, redis: Redis) -> Play:
    """Keep the rooms playing until the disruption is over. Then let them settle, and check them."""
    games: list[list[Player]] = []
    async with asyncio.TaskGroup() as group:
        kinds = itertools.islice(itertools.cycle(_ROOM_KINDS), ROOMS)
        rooms = [group.create_task(_keep_playing(simulation, kind, games)) for kind in kinds]
        await disruption
        simulation.stopping = True
        for _ in range(_SETTLE_SECONDS):
            await asyncio.sleep(1)
            if not (violations := _violations(games, redis)):
                break
        for room in rooms:
            room.cancel()
    confirmed = sum(len(player.confirmed) for players in games for player in players)
    return Play(len(games), confirmed, violations if confirmed else ["no move was confirmed"])


def logged_tracebacks(servers: Iterable[Server]) -> list[str]:
    lines = (line for server in servers for line in server.log.splitlines())
    return [f"a server logged a fault: {line}" for line in lines if "Traceback" in line]


async def run(folder: Path, seconds: float, seed: int = 1) -> Report:
    """Inject faults for `seconds`, and each kind at least once."""
    injected = Counter[str]()

    async def inject_faults() -> None:
        end, faults = time.monotonic() + seconds, itertools.cycle(FAULTS)
        while time.monotonic() < end or len(injected) < len(FAULTS):
            await asyncio.sleep(simulation.random.uniform(*_INTERVAL_SECONDS))
            injected[fault := next(faults)] += 1
            await _inject(fault, simulation, redis, [first, second], proxy)

    with (
        Redis(folder, *DURABLE) as redis,
        Proxy(redis.port) as proxy,
        Server(folder, redis_url=f"redis://{HOST}:{proxy.port}") as first,
        Server(folder, redis_url=f"redis://{HOST}:{proxy.port}") as second,
    ):
        simulation = Simulation([first.port, second.port], Random(seed))
        play = await play_through(inject_faults(), simulation, redis)
        violations = play.violations + logged_tracebacks([first, second])
    return Report(
        play.games, play.confirmed_moves, simulation.retries.total(), injected, violations
    )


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
    print("\n".join(report.violations) or "nothing lost, doubled, owed or stale")
    raise SystemExit(bool(report.violations))


if __name__ == "__main__":
    main()
