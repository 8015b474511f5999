"""One connection, between its socket and uvicorn's protocol: it is read at its client's cost."""

import asyncio
from collections.abc import Callable
from typing import Any

from kmserver.middleware.clients import Client
from kmserver.network.quotas import CutReason, Quotas, report_cut
from kmserver.network.read_pacer import ReadPacer
from kmserver.network.transport import SharedTransport
from kmserver.problems import ProblemError
from kmserver.telemetry import metrics

ARRIVAL_SECONDS = 30  # for a whole request or message, from its first byte or from connecting

_NEWCOMER_READS = 2  # a handshake and a first call
_BUFFER = memoryview(bytearray(4096))  # shared, since each read is copied out at once


class Connection(asyncio.BufferedProtocol):
    """It belongs to the client of its latest request. A proxy's does so only during the request.

    It counts as that client's until its requests have ended, even if it has closed, so that
    hanging up is no way to queue more of them.
    """

    def __init__(
        self,
        quotas: Quotas["Connection"],
        pacers: tuple[ReadPacer, ReadPacer],
        peer: Client,
        make_parser: Callable[["Connection"], Any],
        *,
        is_proxy: bool,
    ) -> None:
        self._quotas, self._client, self._make_parser = quotas, peer, make_parser
        self._pacers = pacers  # the second for newcomers, so that a crowd queues by itself
        self._reads = 0
        self._proxy = peer if is_proxy else None
        self._is_open = False
        self._requests = 0
        self._held = {"unfinished": 0, "queued": 0, "unsent": 0}  # bytes
        self._arrival: asyncio.TimerHandle | None = None
        self._parsing: asyncio.Task[None] | None = None

    # For the middleware.

    def begin_request(self, client: Client) -> None:
        if is_new := client is not self._client or not self._is_counted:
            self._quotas.make_room(client)
            self._hand_to(client)
        self._requests += 1
        self._quotas.set_idle(self, client, is_idle=False)
        if is_new:  # last, since it may cut this connection
            self._quotas.set_held(self, client, sum(self._held.values()))

    def end_request(self) -> None:
        self._requests -= 1
        if not self._is_counted:
            self._quotas.leave(self, self._client)
        elif not self._requests:
            self._quotas.set_idle(self, self._client, is_idle=True)
            self._return_to_proxy()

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
            self._return_to_proxy()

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
        self._transport = transport
        self._shared = SharedTransport(transport, self._make_parser(self))
        self._shared.parser.connection_made(self._shared)
        metrics.CONNECTIONS.inc()
        refusal = None
        try:
            self._quotas.make_room(self._client)
        except ProblemError as too_many:
            refusal = too_many
        self._is_open = True
        self._quotas.join(self, self._client)
        self._quotas.set_idle(self, self._client, is_idle=True)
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
        data, has_budget = bytes(_BUFFER[:nbytes]), self._client.loop_time.is_available
        self._reads += 1
        turn = self._pacers[self._reads <= _NEWCOMER_READS].enter() if has_budget else None
        if has_budget and not turn:
            self._parse(data)
        else:
            self._shared.pause_for("turn")
            self._parsing = asyncio.create_task(self._parse_in_turn(data, turn))

    def pause_writing(self) -> None:
        """Backpressure: a peer that does not read is not read, so it can't pile up pongs."""
        self._shared.pause_for("writing")
        self._shared.parser.pause_writing()
        self._hold("unsent", self._transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        self._hold("unsent", 0)
        self._shared.parser.resume_writing()
        self._shared.resume_for("writing")
        self._return_to_proxy()

    @property
    def _is_counted(self) -> bool:
        return self._is_open or self._requests > 0

    def _parse(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._client.loop_time.call(self._shared.parser.data_received, data)

    async def _parse_in_turn(self, data: bytes, turn: asyncio.Event | None) -> None:
        if turn:
            await turn.wait()
        await self._client.loop_time.turn()
        try:
            self._parse(data)
        except Exception:
            self._transport.abort()  # as the event loop does when a protocol raises
            raise
        finally:
            self._parsing = None
        self._shared.resume_for("turn")

    def _hold(self, kind: str, size: int) -> None:
        if self._is_open and size != self._held[kind]:
            self._held[kind] = size
            self._quotas.set_held(self, self._client, sum(self._held.values()))

    def _hand_to(self, client: Client) -> None:
        if self._is_counted:
            self._quotas.leave(self, self._client)
        self._client = client
        self._quotas.join(self, client)

    def _return_to_proxy(self) -> None:
        """The rest of a refused body, and an answer that is still unsent, are the client's too."""
        is_done = not (self._requests or self._arrival or any(self._held.values()))
        if self._proxy and self._client is not self._proxy and self._is_open and is_done:
            self._hand_to(self._proxy)

    def _leave(self) -> None:
        self._is_open = False
        self._held = dict.fromkeys(self._held, 0)
        if self._requests:
            self._quotas.set_held(self, self._client, 0)
        else:
            self._quotas.leave(self, self._client)
        self.set_finished()
