"""The cheapest HTTP client that will do, so that the load leaves the server its cores."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

import orjson

from tools.processes import HOST


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes


Ask = Callable[[bytes], Awaitable[Reply]]


def request(path: str, fields: object = None, token: str = "") -> bytes:
    """A POST of `fields`, or without any a GET."""
    verb, body = ("GET", b"") if fields is None else ("POST", orjson.dumps(fields))
    lines = [f"{verb} {path} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(body)}"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*lines, "", ""]).encode() + body


@contextlib.asynccontextmanager
async def connection(port: int) -> AsyncIterator[Ask]:
    reader, writer = await asyncio.open_connection(HOST, port)

    async def ask(message: bytes) -> Reply:
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        return Reply(int(head[9:12]), head, await reader.readexactly(int(length)))

    with contextlib.closing(writer):
        yield ask
