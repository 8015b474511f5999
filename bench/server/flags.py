"""The delay from a flag's deadline until both seats' streams have brought the result.

Each game has a seat on each of two replicas. The games start evenly over one clock's time, and each
has a rematch as soon as its flag has fallen, so all of them are running at every measured flag.
"""

import argparse
import asyncio
import contextlib
import gc
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import uvloop

from bench.load.scenarios.options import number
from bench.server.client import Json, flag_time
from bench.server.rooms import SeatedRoom, random_game, seated_room
from kmserver.network.sockets import raise_file_limit
from tools.processes import Redis, Server

OPENING = random_game("dots", 2)  # a turn each, or the game would be aborted

_OPENED_AT_ONCE = 20
_PATIENCE_SECONDS = 60


async def run(folder: Path, games: int, clock_seconds: int) -> list[float]:
    """Each game's delay, in seconds, to the later of its two seats."""
    arrivals: dict[str, dict[int, float]] = defaultdict(dict)  # by room and seat

    def on_room(room: Json) -> None:
        if (room["state"]["result"] or {}).get("reason") == "timeout":
            arrivals[room["id"]].setdefault(room["you"], time.time())

    async def open_room() -> SeatedRoom:
        async with opening:
            clock = {"initial_s": clock_seconds, "increment_s": 0}
            seated = seated_room("dots", ports, on_room, clock=clock)
            room = await stack.enter_async_context(seated)
            await room.act(0, "room.resign")  # so that no clock runs until all are open
            return room

    async def flag_delay(index: int, room: SeatedRoom) -> float:
        await asyncio.sleep(index * clock_seconds / games)
        await room.rematch()
        await room.play(OPENING)
        opened = room.clients[0].room
        deadline = flag_time(opened)
        await room.wait_for_version(opened["version"] + 1)
        assert len(arrivals[room.id]) == 2, "both seats are told of a timeout"
        await room.rematch()
        return max(arrivals[room.id].values()) - deadline

    with (
        Redis(folder) as redis,
        Server(folder, redis_url=redis.url) as first,
        Server(folder, redis_url=redis.url) as second,
    ):
        ports, opening = [first.port, second.port], asyncio.Semaphore(_OPENED_AT_ONCE)
        async with contextlib.AsyncExitStack() as stack:
            rooms = await asyncio.gather(*(open_room() for _ in range(games)))
            gc.freeze()  # a full collection in this process would count as the servers' delay
            stack.callback(gc.unfreeze)
            async with asyncio.timeout(2 * clock_seconds + _PATIENCE_SECONDS):
                return await asyncio.gather(*(flag_delay(*each) for each in enumerate(rooms)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=number(2, 10_000, whole=True), default=2000)
    parser.add_argument("--clock-seconds", type=number(1, 60, whole=True), default=15)
    given = parser.parse_args()
    raise_file_limit()
    with tempfile.TemporaryDirectory() as folder:
        delays = uvloop.run(run(Path(folder), given.games, given.clock_seconds))
    ms = sorted(delay * 1000 for delay in delays)
    p99 = statistics.quantiles(ms, n=100, method="inclusive")[-1]
    print(
        f"{len(ms)} flags, {len(ms) / given.clock_seconds:.0f} a second: least {ms[0]:.0f} ms, "
        f"median {statistics.median(ms):.0f} ms, p99 {p99:.0f} ms, most {ms[-1]:.0f} ms"
    )


if __name__ == "__main__":
    main()
