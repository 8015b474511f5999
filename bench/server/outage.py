"""How soon room calls give up when Redis hangs or dies, and how soon they work again."""

import asyncio
import contextlib
import signal
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from bench.server.client import RefusedError, new_key
from bench.server.rooms import SeatedRoom, seated_room
from tools.processes import DURABLE, Redis, Server

ROOMS = 50
WAVES = 4  # of calls, so that some meet the old connection and some the attempts at a new one


async def seconds_to_refuse(call: Awaitable[object]) -> float:
    started = time.monotonic()
    try:
        await call
    except RefusedError as refusal:
        if refusal.code == "store_unavailable":
            return time.monotonic() - started
    raise AssertionError("the call was not refused for the store's sake")


def calls(room: SeatedRoom) -> list[Awaitable[object]]:
    call, seat = room.clients[0].call, {"id": room.id, "token": room.tokens[0]}
    return [
        call("room.create", game="dots"),
        call("room.get", id=room.id),
        call("room.subscribe", id=room.id),
        call("room.move", move="a1-b1", key=new_key(), **seat),
        call("room.pause", **seat),
    ]


async def seconds_to_recover(room: SeatedRoom) -> float:
    started = time.monotonic()
    while True:
        with contextlib.suppress(RefusedError):
            await room.clients[0].call("room.get", id=room.id)
            return time.monotonic() - started


async def main(redis: Redis, server: Server) -> None:
    outages: dict[str, tuple[signal.Signals, Callable[[], None]]] = {
        "hangs": (signal.SIGSTOP, lambda: redis.send_signal(signal.SIGCONT)),
        "dies": (signal.SIGKILL, redis.start),
    }
    async with contextlib.AsyncExitStack() as stack:
        rooms = [
            await stack.enter_async_context(seated_room("dots", [server.port]))
            for _ in range(ROOMS)
        ]
        for name, (cause, restore) in outages.items():
            redis.send_signal(cause)
            waits: list[float] = []
            for _ in range(WAVES):
                waits += await asyncio.gather(
                    *(seconds_to_refuse(call) for room in rooms for call in calls(room))
                )
            restore()
            back = await seconds_to_recover(rooms[0])
            print(f"Redis {name}: {len(waits)} calls refused within {max(waits):.2f} s;", end=" ")
            print(f"working {back:.2f} s after its return")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Redis(Path(folder), *DURABLE) as store,
        Server(Path(folder), redis_url=store.url) as replica,
    ):
        asyncio.run(main(store, replica))
