"""The server's memory for an idle stream: 5,000 seats, two to a room."""

import asyncio
import contextlib
import tempfile
import time
from pathlib import Path

import uvloop

from bench.server.client import Client, connected
from kmserver.network.sockets import raise_file_limit
from tools.processes import HOST, Redis, Server

STREAMS = 5000
IDLE_SECONDS = 30  # long enough for heartbeats, pings and renewals of presence


async def _open(
    kind: str, port: int, id: str, token: str, stack: contextlib.AsyncExitStack
) -> None:
    if kind == "WebSocket":
        client = await stack.enter_async_context(connected(port))
        await client.subscribe(id=id, token=token)
        return
    reader, writer = await asyncio.open_connection(HOST, port)
    stack.callback(writer.close)
    head = f"GET /v1/rooms/{id}/events HTTP/1.1\r\nHost: km\r\nAuthorization: Bearer {token}"
    writer.write(f"{head}\r\n\r\n".encode())
    await reader.readuntil(b"event: subscribed")


async def _seat_two(kind: str, port: int, maker: Client, stack: contextlib.AsyncExitStack) -> str:
    host = await maker.call("room.create", game="dots")
    id: str = host["room"]["id"]
    guest = await maker.call("room.join", id=id, invite=host["invite"])
    for seat in (host, guest):
        await _open(kind, port, id, seat["token"], stack)
    return id


async def measure(kind: str, folder: Path) -> None:
    with Redis(folder) as redis, Server(folder, redis_url=redis.url) as server:
        async with connected(server.port) as maker, contextlib.AsyncExitStack() as stack:
            await _seat_two(kind, server.port, maker, stack)  # loads whatever a first stream needs
            before = server.memory_bytes
            ids = [await _seat_two(kind, server.port, maker, stack) for _ in range(STREAMS // 2)]
            busy, started = server.cpu_seconds + redis.cpu_seconds, time.monotonic()
            await asyncio.sleep(IDLE_SECONDS)
            cores = (server.cpu_seconds + redis.cpu_seconds - busy) / (time.monotonic() - started)
            each = (server.memory_bytes - before) / STREAMS
            rooms = [await maker.call("room.get", id=id) for id in ids]
    alive = sum(seat["connected"] for room in rooms for seat in room["seats"])
    print(
        f"{kind:10} {each / 1000:.1f} KB a stream, {cores:.0%} of a core, {alive} still connected"
    )


async def main() -> None:
    raise_file_limit()
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("WebSocket", "SSE"):
            await measure(kind, Path(folder))


if __name__ == "__main__":
    uvloop.run(main())
