"""One connection, between its socket and uvicorn's protocol: it is read at its client's cost."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from kmserver.middleware.clients import Client
from kmserver.network.quotas import CutReason, Quotas, report_cut
from kmserver.network.transport import SharedTransport
from kmserver.problems import ProblemError
from kmserver.telemetry import metrics

ARRIVAL_SECONDS = 30  # for a whole request or message, from its first byte or from connecting

_BUFFER = memoryview(bytearray(4096))  # shared, since each read is copied out at once


class Connection(asyncio.BufferedProtocol):
    """It belongs to the client of its latest request. A proxy's does so only during the request."""

    def __init__(
        self,
        quotas: Quotas["Connection"],
        peer: Client,
        make_parser: Callable[["Connection"], Any],
        *,
        is_proxy: bool,
    ) -> None:
        self._quotas, self._client, self._make_parser = quotas, peer, make_parser
        self._proxy = peer if is_proxy else None
        self._is_open = False
        self._requests = 0
        self._held = {"unfinished": 0, "queued": 0, "unsent": 0}  # bytes
        self._arrival: asyncio.TimerHandle | None = None

    # For the middleware.

    def begin_request(self, client: Client) -> None:
        if self._is_open and client is not self._client:
            self._quotas.make_room(client)
            self._hand_to(client)
        self._count_requests(1)

    def end_request(self) -> None:
        # What is still unsent was asked for by the client, and stays on its account.
        if self._is_open and self._proxy and self._requests == 1 and not self._held["unsent"]:
            self._hand_to(self._proxy)
        self._count_requests(-1)

    # For the parsers.

    def set_unfinished(self, size: int) -> None:
        """Part of a message has come, of which `size` bytes are held."""
        if self._is_open and not self._arrival:
            loop = asyncio.get_running_loop()
            self._arrival = loop.call_later(ARRIVAL_SECONDS, self.cut, "timeout")
        self._hold("unfinished", size)

    def set_finished(self) -> None:
        if self._arrival:
            self._arrival.cancel()
            self._arrival = None
            self._hold("unfinished", 0)

    def set_queued(self, size: int) -> None:
        """Whole messages of this size wait for the application."""
        self._hold("queued", size)

    # For the server.

    @property
    def is_stuck(self) -> bool:
        """Whether it waits for the peer, to send or to read."""
        return bool(self._arrival or self._transport.get_write_buffer_size())

    def cut(self, reason: CutReason, problem: ProblemError | None = None) -> None:
        if not self._is_open:
            return
        report_cut(self._client, reason)
        self._leave()
        if self._transport.get_write_buffer_size():
            self._transport.abort()
            return
        if problem and not self._transport.is_closing():
            self._shared.parser.refuse(problem)
        self._transport.close()

    # For asyncio.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport, self._shared = (
            transport,
            SharedTransport(transport, self._make_parser(self)),
        )
        self._shared.parser.connection_made(self._shared)
        metrics.CONNECTIONS.inc()
        refusal = None
        try:
            self._quotas.make_room(self._client)
        except ProblemError as too_many:
            refusal = too_many
        self._is_open = True
        self._quotas.join(self, self._client)
        self._count_requests(0)
        self.set_unfinished(0)
        if refusal:
            self.cut("connections", refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        metrics.CONNECTIONS.dec()
        if self._is_open:
            self._leave()
        self._shared.parser.connection_lost(exc)
        del self._shared.parser  # breaks a cycle, so that its buffers are freed at once

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER[: self._shared.parser.read_size]

    def buffer_updated(self, nbytes: int) -> None:
        data, budget = bytes(_BUFFER[:nbytes]), self._client.loop_time
        if budget.is_available:
            self._parse(data)
        else:
            self._shared.pause_for("budget")
            budget.enqueue(partial(self._parse_and_resume, data))

    def pause_writing(self) -> None:
        """Backpressure: a peer that does not read is not read, so it can't pile up pongs."""
        self._shared.pause_for("writing")
        self._shared.parser.pause_writing()
        self._hold("unsent", self._transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        self._hold("unsent", 0)
        self._shared.parser.resume_writing()
        self._shared.resume_for("writing")

    def _parse(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._client.loop_time.call(self._shared.parser.data_received, data)

    def _parse_and_resume(self, data: bytes) -> None:
        try:
            self._parse(data)
        finally:
            self._shared.resume_for("budget")

    def _hold(self, kind: str, size: int) -> None:
        if self._is_open and size != self._held[kind]:
            self._held[kind] = size
            self._quotas.set_held(self, self._client, sum(self._held.values()))

    def _hand_to(self, client: Client) -> None:
        self._quotas.leave(self, self._client)
        self._client = client
        self._quotas.join(self, client)
        self._quotas.set_held(self, client, sum(self._held.values()))

    def _count_requests(self, begun: int) -> None:
        self._requests += begun
        if self._is_open:
            self._quotas.set_idle(self, self._client, is_idle=not self._requests)

    def _leave(self) -> None:
        self._is_open = False
        self._quotas.leave(self, self._client)
        self.set_finished()
