"""Holds a connection's writes back until the event loop has run what else is ready.

A response's head and body then leave in one packet. And under load, call follows call with no
system call between them to empty the CPU's caches, which makes each a good deal cheaper.
"""

import asyncio


class Outbox(asyncio.Transport):
    """The part of a transport that uvicorn's HTTP uses."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._held = b""

    def write(self, data: bytes) -> None:  # type: ignore[override]
        if not self._held:
            self._loop.call_soon(self._flush)
        self._held += data

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self.unwrap().close()

    def unwrap(self) -> asyncio.Transport:
        self._flush()
        return self._transport

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self._transport.is_closing():
            self._transport.write(held)
