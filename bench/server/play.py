"""Keeps rooms of every kind playing through a disruption, and then audits them."""

import asyncio
import contextlib
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterable
from itertools import cycle, islice
from typing import NamedTuple

from bench.server import audit
from bench.server.client import Json, connected
from bench.server.players import Player
from bench.server.simulation import Simulation
from tools.processes import Redis, Server

ROOMS = 200  # untimed
TIMED_ROOMS = 100  # half of them matched
NO_VIOLATIONS = "nothing lost, doubled, owed or stale; one result a game, and one seat a match"

_SMALL_DOTS: Json = {"game": "dots", "options": {"rows": 2, "cols": 3}}
_CLASSIC: Json = {"game": "morris", "options": {"board": "classic"}}
_UNTIMED: list[Json] = [
    _SMALL_DOTS,
    _CLASSIC,
    {"game": "dots", "options": {"rows": 3, "cols": 3}, "mode": "computer", "level": "hard"},
    {"game": "morris", "mode": "computer", "seat": 2},
]
_TIMED: list[Json] = [
    _SMALL_DOTS | {"clock": {"initial_s": 9, "increment_s": 0}},
    _SMALL_DOTS | {"clock": {"initial_s": 3, "increment_s": 0}, "mode": "computer"},
]
_MATCHED: list[Json] = [
    _SMALL_DOTS | {"clock": {"initial_s": 2, "increment_s": 1}},
    _CLASSIC | {"clock": {"initial_s": 10, "increment_s": 0}},
]
_SETTLE_SECONDS = 40

Players = defaultdict[str, list[Player]]
"""By their room's id."""


class Play(NamedTuple):
    games: int  # each round is one
    rematches: int
    matches: int
    confirmed_moves: int
    endings: Counter[str]
    violations: list[str]

    def __str__(self) -> str:
        return (
            f"{self.games} games ({self.rematches} were rematches), {self.matches} seats matched, "
            f"{self.confirmed_moves} confirmed moves\nendings: {listed(self.endings)}"
        )


async def _create(simulation: Simulation, kind: Json) -> list[Json]:
    host = await simulation.call_with_retries("room.create", **kind)
    if not host["invite"]:
        return [host]
    invitation = {"id": host["room"]["id"], "invite": host["invite"]}
    return [host, await simulation.call_with_retries("room.join", **invitation)]


async def _keep_playing(simulation: Simulation, kind: Json, players: Players) -> None:
    while not simulation.stopping:
        await simulation.pause()
        is_matched = kind in _MATCHED
        seats = [await simulation.match(kind)] if is_matched else await _create(simulation, kind)
        seated = [Player(simulation, seat) for seat in seats]
        players[seated[0].id] += seated
        await asyncio.gather(*(player.play() for player in seated))


async def _audit(simulation: Simulation, players: Players, redis: Redis) -> Play:
    stored = audit.stored_rooms(redis)
    violations = list(audit.check_matches(simulation.matches, stored.values()))
    rooms = []
    async with contextlib.AsyncExitStack() as stack:
        replicas = [await stack.enter_async_context(connected(port)) for port in simulation.ports]
        for id, seated in list(players.items()):
            found = ["it is gone"]
            if id in stored:
                rooms.append(await audit.gather_evidence(stored[id], seated, replicas))
                found = audit.check_room(rooms[-1])
            if any(player.pending for player in seated):
                found.append("a call was never answered")
            violations += [f"room {id}: {violation}" for violation in found]
    results = [played.result for room in rooms for played in room.rounds]
    confirmed = sum(len(room.confirmed) for room in rooms)
    return Play(
        games=len(results),
        rematches=len(results) - len(rooms),
        matches=len(simulation.matches),
        confirmed_moves=confirmed,
        endings=Counter(result.reason for result in results if result),
        violations=violations if confirmed else ["no move was confirmed"],
    )


async def _settle(simulation: Simulation, players: Players, redis: Redis) -> Play:
    """Clocks must run out, and replies and streams catch up. What is still wrong then, stands."""
    deadline = time.monotonic() + _SETTLE_SECONDS
    while time.monotonic() < deadline:
        await asyncio.sleep(1)
        if all(player.is_at_rest for seated in players.values() for player in seated):
            async with simulation.attempt():
                if not (play := await _audit(simulation, players, redis)).violations:
                    return play
    return await _audit(simulation, players, redis)


async def play_through(disruption: Awaitable[None], simulation: Simulation, redis: Redis) -> Play:
    players: Players = defaultdict(list)
    async with asyncio.TaskGroup() as group:
        mix = [(_UNTIMED, ROOMS), (_TIMED, TIMED_ROOMS // 2), (_MATCHED, TIMED_ROOMS)]  # two a room
        kinds = (kind for each, count in mix for kind in islice(cycle(each), count))
        tasks = [group.create_task(_keep_playing(simulation, kind, players)) for kind in kinds]
        await disruption
        simulation.stopping = True
        play = await _settle(simulation, players, redis)
        for task in tasks:
            task.cancel()
    return play


def logged_tracebacks(servers: Iterable[Server]) -> list[str]:
    lines = (line for server in servers for line in server.log.splitlines())
    return [f"a server logged a fault: {line}" for line in lines if "Traceback" in line]


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name}: {count}" for name, count in counts.most_common()) or "none"
