"""Rooms play through planned Sentinel failovers, and confirmed moves that are lost are counted."""

import argparse
import asyncio
import contextlib
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from redis.exceptions import RedisError

from bench.server.client import Client, Json, RefusedError, connected, new_key
from bench.server.rooms import random_game
from tools.processes import HOST, Redis, Server, wait_until

ROOMS = 20
PAUSE_SECONDS = 0.05  # between a room's calls
REPLICAS = 2  # so that one still follows the old master when the other is promoted
SENTINELS = 3
MOVES = random_game("dots", 40)

_PATIENCE_SECONDS = 90
_NO_SYNC_DELAY = "repl-diskless-sync-delay 0"


@dataclass
class Stats:
    confirmed: int = 0
    lost: int = 0
    longest_call_seconds: float = 0  # with its retries
    games: dict[str, int] = field(default_factory=dict)  # each room's last confirmed version
    is_over: bool = False


async def call_with_retries(client: Client, stats: Stats, method: str, **params: object) -> Json:
    started = time.monotonic()
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            try:
                result = await client.call(method, **params)
            except RefusedError as refusal:
                if refusal.code != "store_unavailable":
                    raise
                continue
            stats.longest_call_seconds = max(stats.longest_call_seconds, time.monotonic() - started)
            return result


async def play(host: Client, guest: Client, stats: Stats) -> None:
    """Play one game after another. A room that has gone back refuses a call, and is left so."""
    while not stats.is_over:
        with contextlib.suppress(RefusedError):
            made = await call_with_retries(host, stats, "room.create", game="dots", key=new_key())
            id, invite = made["room"]["id"], made["invite"]
            joined = await call_with_retries(
                guest, stats, "room.join", id=id, invite=invite, key=new_key()
            )
            room = joined["room"]
            for move in MOVES:
                client, seat = [(host, made), (guest, joined)][room["state"]["turn"] - 1]
                fields = {"id": id, "token": seat["token"], "version": room["version"]}
                room = await call_with_retries(
                    client, stats, "room.move", move=move, key=new_key(), **fields
                )
                stats.confirmed += 1
                stats.games[id] = room["version"]


async def count_lost(client: Client, stats: Stats) -> None:
    for id, confirmed in stats.games.items():
        try:
            stored = (await call_with_retries(client, stats, "room.get", id=id))["version"]
        except RefusedError as refusal:
            if refusal.code != "not_found":
                raise
            stored = 0
        stats.lost += max(0, confirmed - stored)


def wait_for(condition: Callable[[], bool], what: str) -> None:
    def holds() -> bool:
        time.sleep(0.2)
        with contextlib.suppress(RedisError):  # Sentinel drops the clients of a node it changes
            return condition()
        return False

    wait_until(holds, what, _PATIENCE_SECONDS)


def fail_over(sentinels: list[Redis], times: int) -> None:
    def masters() -> set[int]:
        return {each.ask("SENTINEL MASTER", "main")["port"] for each in sentinels}

    def is_settled(sentinel: Redis) -> bool:
        replicas = sentinel.ask("SENTINEL SLAVES", "main")
        return [each.get("master-link-status") for each in replicas] == ["ok"] * REPLICAS

    def once(leader: Redis) -> None:
        # One that still takes the last master for a stray would demote it just as it is promoted.
        wait_for(lambda: all(map(is_settled, sentinels)), "every Sentinel to see the replicas")
        before = masters()
        wait_for(lambda: bool(leader.ask("SENTINEL FAILOVER", "main")), "a failover to start")
        wait_for(lambda: not masters() & before, "a new master")

    for number in range(times):
        once(sentinels[number % SENTINELS])


async def run(folder: Path, failovers: int, wait_replicas: int) -> Stats:
    async with contextlib.AsyncExitStack() as stack:
        master = stack.enter_context(Redis(folder, _NO_SYNC_DELAY))
        for _ in range(REPLICAS):
            stack.enter_context(Redis(folder, _NO_SYNC_DELAY, f"replicaof {HOST} {master.port}"))
        wait_for(lambda: master.ask("INFO")["connected_slaves"] == REPLICAS, "replication")
        monitor = f"sentinel monitor main {HOST} {master.port} 2"
        sentinels = [
            stack.enter_context(Redis(folder, monitor, sentinel=True)) for _ in range(SENTINELS)
        ]
        url = f"redis+sentinel://{','.join(f'{HOST}:{each.port}' for each in sentinels)}/main"
        clients = []
        for _ in range(2):
            server = Server(folder, redis_url=url, redis_wait_replicas=wait_replicas)
            stack.enter_context(server)
            clients.append(await stack.enter_async_context(connected(server.port)))
        stats, (host, guest) = Stats(), clients
        async with asyncio.TaskGroup() as rooms:
            for _ in range(ROOMS):
                rooms.create_task(play(host, guest, stats))
            await asyncio.to_thread(fail_over, sentinels, failovers)
            stats.is_over = True
        await count_lost(host, stats)
    return stats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failovers", type=int, default=10)
    failovers = parser.parse_args().failovers
    for wait_replicas in (0, 1):
        with tempfile.TemporaryDirectory() as folder:
            stats = asyncio.run(run(Path(folder), failovers, wait_replicas))
        print(
            f"KM_REDIS_WAIT_REPLICAS={wait_replicas}: {stats.lost} of {stats.confirmed} confirmed "
            f"moves lost in {failovers} failovers; the slowest call, with its retries, took "
            f"{stats.longest_call_seconds:.1f} s",
            flush=True,
        )
    if stats.lost:
        raise SystemExit("moves were lost in spite of the setting")


if __name__ == "__main__":
    main()
