"""Accepts connections in batches.

uvloop accepts one in each iteration of the event loop. Under load an iteration is long, so a burst
of new clients, and any probe behind them, would wait for seconds.
"""

import asyncio
import logging
import socket
from collections.abc import Callable

from kmserver.middleware.clients import Client
from kmserver.network.backlog import Backlog

logger = logging.getLogger("kmserver")

_BATCH = 256
_RETRY_SECONDS = 1


class Acceptor:
    def __init__(
        self, listener: socket.socket, backlog: Backlog, peer_at: Callable[[str], Client]
    ) -> None:
        self._listener, self._backlog, self._peer_at = listener, backlog, peer_at
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None
        listener.setblocking(False)
        self._watch()

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()

    def _watch(self) -> None:
        self._loop.add_reader(self._listener, self._accept_some)

    def _accept_some(self) -> None:
        for _ in range(_BATCH):
            if self._backlog.is_full:
                return
            try:
                connection, address = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:  # out of files, as a rule; the rest wait in the backlog
                logger.warning("connections can't be accepted: %s", error)
                self._loop.remove_reader(self._listener)
                self._retry = self._loop.call_later(_RETRY_SECONDS, self._watch)
                return
            self._backlog.add(connection, self._peer_at(address[0]))
