"""Sends a response's head together with its body.

uvicorn writes them apart, and the second system call and packet cost a tenth of a quick call.
"""

import asyncio

_FINAL_STATUS = tuple(b"HTTP/1.1 %d" % digit for digit in range(2, 6))


class JoinedWrites(asyncio.Transport):
    """Stands in for the transport of one response, whose body must follow its head at once."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:  # type: ignore[override]
        if self._head is None and data.startswith(_FINAL_STATUS):
            self._head = data
        elif self._head:
            self._transport.write(self._head + data)
            self._head = b""
        else:
            self._transport.write(data)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._transport.close()
