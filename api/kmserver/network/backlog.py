"""Sets up accepted connections at their peers' cost, with a queue for each peer.

The system's backlog is one queue for all, so a peer that has overspent must not wait there.
Accepting a connection costs far less than serving it does.
"""

import asyncio
import socket
from collections import Counter, deque
from collections.abc import Callable, Coroutine

from kmserver.middleware.clients import Client
from kmserver.network import quotas

_SETUP_SECONDS = 0.0003  # about the event-loop time of setting up and closing a connection


class Backlog:
    def __init__(self, make_protocol: Callable[[Client], asyncio.BaseProtocol]) -> None:
        self._make_protocol = make_protocol
        self._waiting: dict[Client, deque[socket.socket]] = {}
        self._dropped: Counter[Client] = Counter()  # and not yet logged
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, connection: socket.socket, peer: Client) -> bool:
        """Whether it was set up at once."""
        if peer not in self._waiting:
            if peer.loop_time.is_available:
                self._set_up(connection, peer)
                return True
            self._waiting[peer] = deque()
            self._start(self._drain(peer))
        waiting = self._waiting[peer]
        if len(waiting) >= peer.allowance(quotas.CONNECTIONS_A_CLIENT):
            waiting.popleft().close()
            self._dropped[peer] += 1
        waiting.append(connection)
        return False

    def close(self) -> None:
        for waiting in self._waiting.values():
            while waiting:
                waiting.pop().close()

    async def _drain(self, peer: Client) -> None:
        waiting = self._waiting[peer]
        while waiting:
            await peer.loop_time.turn()
            if count := self._dropped.pop(peer, 0):
                quotas.report_cut(peer, "connections", count)
            if waiting:
                self._set_up(waiting.popleft(), peer)
        del self._waiting[peer]

    def _set_up(self, connection: socket.socket, peer: Client) -> None:
        peer.loop_time.charge(_SETUP_SECONDS)
        self._start(self._serve(connection, self._make_protocol(peer)))

    async def _serve(self, connection: socket.socket, protocol: asyncio.BaseProtocol) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, connection)
        except OSError:  # the client has gone already
            connection.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
