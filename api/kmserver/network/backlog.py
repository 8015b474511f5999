"""Sets up accepted connections at their peers' cost, with a queue for each peer.

The system's backlog is one queue for all, so neither a peer that has overspent nor a crowd must
wait there. Accepting a connection costs far less than serving it does.
"""

import asyncio
import socket
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from weakref import WeakSet

from kmserver.middleware.clients import Client
from kmserver.network import quotas

SETUPS_AN_ITERATION = 4

_SETUP_SECONDS = 0.0003  # about the event-loop time of setting up and closing a connection
_MOST_DISCARDED = 32
_MOST_WAITING = 8192  # past this, connections wait unaccepted


class Backlog:
    def __init__(self, make_protocol: Callable[[Client], asyncio.BaseProtocol]) -> None:
        self._make_protocol = make_protocol
        self._waiting: dict[Client, deque[socket.socket]] = {}
        self._count = 0
        # Those of them who are not in debt: who have connected before, and who have not.
        self._returning: deque[Client] = deque()
        self._new: deque[Client] = deque()
        self._known: WeakSet[Client] = WeakSet()
        self._dropped: Counter[Client] = Counter()  # and not yet logged
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_scheduled = False

    @property
    def is_full(self) -> bool:
        return self._count >= _MOST_WAITING

    def add(self, connection: socket.socket, peer: Client) -> None:
        if peer not in self._waiting:
            self._waiting[peer] = deque()
            self._line_up(peer)
        waiting = self._waiting[peer]
        if len(waiting) >= peer.allowance(quotas.CONNECTIONS_A_CLIENT):
            waiting.popleft().close()
            self._dropped[peer] += 1
        else:
            self._count += 1
        waiting.append(connection)

    def close(self) -> None:
        for waiting in self._waiting.values():
            while waiting:
                waiting.pop().close()

    def _line_up(self, peer: Client) -> None:
        if peer.loop_time.is_available:
            self._make_ready(peer)
        else:
            self._start(self._wait_out_debt(peer))

    async def _wait_out_debt(self, peer: Client) -> None:
        await peer.loop_time.turn()
        self._make_ready(peer)

    def _make_ready(self, peer: Client) -> None:
        (self._returning if peer in self._known else self._new).append(peer)
        self._schedule()

    def _schedule(self) -> None:
        if (self._returning or self._new) and not self._is_scheduled:
            self._is_scheduled = True
            asyncio.get_running_loop().call_soon(self._set_up_some)

    def _set_up_some(self) -> None:
        """Returning and new peers by turns, so that a crowd of either holds up only itself."""
        self._is_scheduled = False
        for number in range(SETUPS_AN_ITERATION):
            first, second = (
                (self._new, self._returning) if number % 2 else (self._returning, self._new)
            )
            if queue := first or second:
                self._set_up_next(queue.popleft())
        self._schedule()

    def _set_up_next(self, peer: Client) -> None:
        waiting = self._waiting[peer]
        self._known.add(peer)
        if count := self._dropped.pop(peer, 0):
            quotas.report_cut(peer, "connections", count)
        for _ in range(min(len(waiting), _MOST_DISCARDED)):
            connection = waiting.popleft()
            self._count -= 1
            if not connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                peer.loop_time.charge(_SETUP_SECONDS)
                self._start(self._serve(connection, self._make_protocol(peer)))
                break
            connection.close()  # it was reset while it waited
        if waiting:
            self._line_up(peer)
        else:
            del self._waiting[peer]

    async def _serve(self, connection: socket.socket, protocol: asyncio.BaseProtocol) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, connection)
        except OSError:  # the client has gone already
            connection.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
