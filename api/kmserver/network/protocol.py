"""HTTP/1.1 with limits on what has not yet reached the application. uvicorn's own has none."""

import asyncio
from collections.abc import Sequence

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from kmserver.network.outbox import Outbox

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 32
MAX_UNFINISHED_BYTES = 64 << 20  # in the requests of all connections that are still arriving
ARRIVAL_SECONDS = 30  # for a whole request, from its first byte or from connecting
_LAST_ARRIVAL_SECONDS = 1  # when the server is stopping


class BoundedProtocol(HttpToolsProtocol):
    _all_unfinished = 0

    # Of the request that is arriving: its bytes so far, and whether its head is whole.
    _unfinished = 0
    _has_head = False
    _alarm: asyncio.TimerHandle | None = None
    _pipelined_past: Sequence[RequestResponseCycle] = ()  # unanswered, with a request behind them

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = self._outbox = Outbox(transport, self.loop)
        self._set_alarm(ARRIVAL_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        for cycle in self._pipelined_past:  # uvicorn tells only the last request
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        BoundedProtocol._all_unfinished += len(data)
        super().data_received(data)
        if not self._unfinished or self.transport.is_closing():
            return
        if self._unfinished > MAX_HEAD_BYTES and not self._has_head:
            self.send_400_response("The request's head is too large.")
        elif BoundedProtocol._all_unfinished > MAX_UNFINISHED_BYTES:
            self.transport.close()
        elif not self._alarm:
            self._set_alarm(ARRIVAL_SECONDS)

    def on_headers_complete(self) -> None:
        """Raising here stops the parser, and uvicorn answers 400."""
        if self._unfinished > MAX_HEAD_BYTES and self._head_size() > MAX_HEAD_BYTES:
            raise ValueError("the request's head is too large")
        if self.cycle and not self.cycle.response_complete:
            if len(self.pipeline) >= MAX_PIPELINED:
                raise ValueError("too many requests are pipelined")
            past = (*self._pipelined_past, self.cycle)
            self._pipelined_past = [cycle for cycle in past if not cycle.response_complete]
        self._has_head = True
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._stop_waiting()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self.transport = self._outbox.unwrap()
        super().handle_websocket_upgrade()

    def shutdown(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._set_alarm(_LAST_ARRIVAL_SECONDS)
        super().shutdown()

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) for name, value in self.headers)

    def _set_alarm(self, seconds: float) -> None:
        self._alarm = self.loop.call_later(seconds, self.transport.close)

    def _stop_waiting(self) -> None:
        BoundedProtocol._all_unfinished -= self._unfinished
        self._unfinished, self._has_head = 0, False
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
