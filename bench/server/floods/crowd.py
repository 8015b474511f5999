"""Thousands of spectators join one long room at once."""

import asyncio
import contextlib
import re
from collections import Counter
from collections.abc import Sequence

import orjson

from bench.server.floods.call_floods import call
from bench.server.floods.flooder import reset_on_close
from bench.server.plain_http import HANDSHAKE, TEXT, Origin, frame, request

_DELAY_SECONDS = 0.5  # so that the other room is in play already
_PATIENCE_SECONDS = 60
_ROOM_ENDS = b'"connection":'  # the last field of a stream's first message


async def join(port: int, id: str, origins: Sequence[Origin], *, by_socket: bool) -> Counter[str]:
    """Why those who did not get in failed. All stay until the last has its answer."""
    failures: Counter[str] = Counter()

    async def join_one(origin: Origin) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                reader, writer = await origin.connect(port)
                staying.callback(writer.transport.abort)
                reset_on_close(writer)
                opening = HANDSHAKE if by_socket else request(f"/v1/rooms/{id}/events")
                writer.write(origin.sign(opening))
                if (status := int((await reader.readuntil(b"\r\n\r\n"))[9:12])) >= 300:
                    raise ConnectionRefusedError(status)
                if by_socket:
                    writer.write(frame(TEXT, orjson.dumps(call("room.subscribe", id=id))))
                await _read_room(reader)
        except (OSError, EOFError, RuntimeError) as error:  # uvloop's, for a closed transport
            failures[f"spectator: {str(error)[:60] or type(error).__name__}"] += 1

    await asyncio.sleep(_DELAY_SECONDS)
    with contextlib.ExitStack() as staying:
        await asyncio.gather(*map(join_one, origins))
    return failures


async def _read_room(reader: asyncio.StreamReader) -> None:
    seen = b""
    while _ROOM_ENDS not in seen:
        if refusal := re.search(rb'"code":"(\w+)"', seen):
            raise ConnectionRefusedError(refusal[1].decode())
        if not (more := await reader.read(1 << 18)):
            raise EOFError
        seen = seen[-len(_ROOM_ENDS) :] + more
