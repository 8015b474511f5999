"""Accepts connections in batches.

uvloop accepts one in each iteration of the event loop. Under load an iteration is long, so a burst
of new clients, and any probe behind them, would wait for seconds.
"""

import asyncio
import logging
import socket
from collections.abc import Callable

logger = logging.getLogger("kmserver")

_BATCH = 128
_SET_UP_A_BATCH = 12  # well under the reads of an iteration, so that newcomers wait unaccepted
_RETRY_SECONDS = 1


class Acceptor:
    def __init__(self, listener: socket.socket, take: Callable[[socket.socket, str], bool]) -> None:
        """`take` is given each connection and its peer's address, and says if it set it up."""
        self._listener, self._take = listener, take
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
        set_up = 0
        for _ in range(_BATCH):
            try:
                connection, address = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:  # out of files, as a rule; the rest wait in the backlog
                logger.warning("connections can't be accepted: %s", error)
                self._loop.remove_reader(self._listener)
                self._retry = self._loop.call_later(_RETRY_SECONDS, self._watch)
                return
            set_up += self._take(connection, address[0])
            if set_up == _SET_UP_A_BATCH:
                return
