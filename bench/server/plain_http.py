"""The cheapest HTTP client that will do, so that the load leaves the server its cores."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

import orjson

from tools.processes import HOST

TEXT, CONTINUATION, PING = 1, 0, 9

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes


Ask = Callable[[bytes], Awaitable[Reply]]


class Origin(NamedTuple):
    """Where a client's connections come from, and a header that all its requests carry."""

    address: str = HOST
    header: str = ""

    async def connect(self, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection(HOST, port, local_addr=(self.address, 0))

    def sign(self, message: bytes) -> bytes:
        if not self.header:
            return message
        return message.replace(b" HTTP/1.1\r\n", f" HTTP/1.1\r\n{self.header}\r\n".encode())


LOCAL = Origin()


def request(path: str, fields: object = None, token: str = "") -> bytes:
    """A POST of `fields`, which may be encoded already, or without any a GET."""
    verb, body = "GET", b""
    if fields is not None:
        verb, body = "POST", fields if isinstance(fields, bytes) else orjson.dumps(fields)
    lines = [f"{verb} {path} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(body)}"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*lines, "", ""]).encode() + body


def frame(opcode: int, payload: bytes = b"", *, last: bool = True) -> bytes:
    """A WebSocket frame, masked with zeros."""
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = b"\xfe" + size.to_bytes(2) if size < 1 << 16 else b"\xff" + size.to_bytes(8)
    return bytes([last << 7 | opcode]) + length + bytes(4) + payload


async def read_reply(reader: asyncio.StreamReader) -> Reply:
    head = await reader.readuntil(b"\r\n\r\n")
    length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
    return Reply(int(head[9:12]), head, await reader.readexactly(int(length or 0)))


@contextlib.asynccontextmanager
async def connection(port: int, origin: Origin = LOCAL) -> AsyncIterator[Ask]:
    reader, writer = await origin.connect(port)

    async def ask(message: bytes) -> Reply:
        writer.write(origin.sign(message))
        return await read_reply(reader)

    with contextlib.closing(writer):
        yield ask
