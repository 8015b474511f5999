"""The transport that uvicorn's protocols see, so that they and we can each pause reading.

It also corks small writes until the event loop's next iteration. uvicorn writes a response's head
and body apart, which would take two system calls and two packets.
"""

import asyncio
from typing import Any, Literal

PauseReason = Literal["parser", "turn", "writing"]

_MOST_CORKED = 16 * 1024  # more is written at once, so that backpressure is felt


class SharedTransport(asyncio.Transport):
    def __init__(self, transport: asyncio.Transport, parser: Any) -> None:
        # Our HTTP protocol, and after an upgrade the WebSocket one. Each has `refuse`, and a
        # `read_size` so small that the dearest bytes take a few milliseconds to parse.
        self.parser = parser
        self._transport = transport
        self._paused_for: set[PauseReason] = set()
        self._corked = b""

    def pause_for(self, reason: PauseReason) -> None:
        if not self._paused_for and not self._transport.is_closing():
            self._transport.pause_reading()
        self._paused_for.add(reason)

    def resume_for(self, reason: PauseReason) -> None:
        self._paused_for.discard(reason)
        if not self._paused_for and not self._transport.is_closing():
            self._transport.resume_reading()

    def pause_reading(self) -> None:
        self.pause_for("parser")

    def resume_reading(self) -> None:
        self.resume_for("parser")

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        self.parser = protocol

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes) -> None:  # type: ignore[override]
        if not self._corked:
            asyncio.get_running_loop().call_soon(self._flush)
        self._corked += data
        if len(self._corked) > _MOST_CORKED:
            self._flush()

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        data, self._corked = self._corked, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)
