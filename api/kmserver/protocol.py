"""HTTP/1.1 with limits on a request that is still arriving. uvicorn's own has none."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 1024
ARRIVAL_SECONDS = 30  # for a whole request, from its first byte or from connecting


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes = 0  # of the reads since the last one that held some of a body, or ended a request
    _is_arriving = False
    _alarm: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_alarm()

    def connection_lost(self, exc: Exception | None) -> None:
        self._clear_alarm()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        self._is_arriving = True
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers may have {MAX_HEAD_BYTES} bytes at most.")
        elif self._is_arriving and not self._alarm:
            self._set_alarm()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes, self._is_arriving = 0, False
        self._clear_alarm()
        super().on_message_complete()

    def _set_alarm(self) -> None:
        self._alarm = self.loop.call_later(ARRIVAL_SECONDS, self.transport.close)

    def _clear_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
