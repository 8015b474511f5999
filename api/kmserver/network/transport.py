"""The transport that uvicorn's protocols see, so that they and we can each pause reading."""

import asyncio
from typing import Any, Literal

PauseReason = Literal["parser", "turn", "writing"]


class SharedTransport(asyncio.Transport):
    def __init__(self, transport: asyncio.Transport, parser: Any) -> None:
        # Our HTTP protocol, and after an upgrade the WebSocket one. Each has `refuse`, and a
        # `read_size` so small that the dearest bytes take a few milliseconds to parse.
        self.parser = parser
        self._transport = transport
        self._paused_for: set[PauseReason] = set()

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
        if not self._transport.is_closing():
            self._transport.write(data)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._transport.close()
