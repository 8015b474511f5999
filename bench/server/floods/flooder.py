"""The ways to keep a server busy. Each goes on until it is cancelled, and reconnects when cut."""

import asyncio
import contextlib
import socket
import struct
from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle

from bench.server.floods.long_rooms import LongRooms
from bench.server.plain_http import HANDSHAKE, Origin, read_reply

Talk = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[object]]

_RECONNECT_SECONDS = 0.05
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)  # or ports in TIME_WAIT would run out


class Flooder:
    def __init__(self, port: int, origin: Origin, rooms: LongRooms) -> None:
        self.port, self.origin, self.rooms = port, origin, rooms

    async def ask(self, connections: int, messages: Sequence[bytes]) -> None:
        """Each connection sends a request as soon as its last is answered."""
        signed = cycle([*map(self.origin.sign, messages)])

        async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            while not writer.is_closing():
                writer.write(next(signed))
                await read_reply(reader)

        await self._keep_open(connections, talk)

    async def pour(
        self, connections: int, opening: bytes, piece: bytes = b"", *, reads: bool = True
    ) -> None:
        """Each connection sends `opening`, and then `piece` as often as the server takes it."""
        opening, piece = self.origin.sign(opening), self.origin.sign(piece)
        is_websocket = b"Upgrade: websocket" in opening

        async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            head, end, rest = opening.partition(b"\r\n\r\n")
            writer.write(head + end if is_websocket else opening)
            if is_websocket:
                if (await read_reply(reader)).status != 101 or writer.is_closing():
                    return
                writer.write(rest)
            ended = asyncio.ensure_future(discard(reader) if reads else asyncio.Future())
            try:
                while piece and not (ended.done() or writer.is_closing()):
                    writer.write(piece)
                    await writer.drain()
                    await asyncio.sleep(0)
                if not piece:
                    await ended
            finally:
                ended.cancel()

        await self._keep_open(connections, talk)

    async def pour_frames(self, first: bytes, piece: bytes = b"", *, reads: bool = True) -> None:
        """The same, on as many WebSockets as a client may have."""
        await self.pour(100, HANDSHAKE + first, piece, reads=reads)

    async def hang_up(self, message: bytes, after_seconds: float = 0) -> None:
        """Connect, send and hang up, as fast as the system allows."""
        message = self.origin.sign(message)

        async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            writer.write(message)
            await asyncio.sleep(after_seconds)

        await self._keep_open(32, talk, pause=0)

    async def _keep_open(self, count: int, talk: Talk, pause: float = _RECONNECT_SECONDS) -> None:
        async def keep_one() -> None:
            while True:
                with contextlib.suppress(OSError, EOFError):
                    reader, writer = await self.origin.connect(self.port)
                    try:
                        if not writer.is_closing():
                            reset_on_close(writer)
                            await talk(reader, writer)
                    finally:
                        writer.transport.abort()
                await asyncio.sleep(pause)

        async with asyncio.TaskGroup() as tasks:
            for _ in range(count):
                tasks.create_task(keep_one())


def reset_on_close(writer: asyncio.StreamWriter) -> None:
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)


async def discard(reader: asyncio.StreamReader) -> None:
    with contextlib.suppress(OSError):
        while await reader.read(1 << 18):
            pass
