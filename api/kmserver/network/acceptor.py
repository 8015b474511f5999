"""Accepts connections in batches.

uvloop accepts one in each iteration of the event loop. Under load an iteration is long, so a burst
of new clients, and any probe behind them, would wait for seconds.
"""

import asyncio
import logging
import socket
from collections.abc import Callable

logger = logging.getLogger("kmserver")

_BATCH = 32
_RETRY_SECONDS = 1

Admit = Callable[[str], asyncio.BaseProtocol | None]
"""Gives the protocol for a connection from an address, or None to refuse it."""


class Acceptor:
    def __init__(self, listener: socket.socket, admit: Admit) -> None:
        self._listener, self._admit = listener, admit
        self._loop = asyncio.get_running_loop()
        self._connecting: set[asyncio.Task[None]] = set()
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
            try:
                connection, address = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as error:  # out of files, as a rule; the rest wait in the backlog
                logger.warning("connections can't be accepted: %s", error)
                self._loop.remove_reader(self._listener)
                self._retry = self._loop.call_later(_RETRY_SECONDS, self._watch)
                return
            if protocol := self._admit(address[0]):
                task = self._loop.create_task(self._serve(connection, protocol))
                self._connecting.add(task)
                task.add_done_callback(self._connecting.discard)
            else:
                connection.close()

    async def _serve(self, connection: socket.socket, protocol: asyncio.BaseProtocol) -> None:
        try:
            await self._loop.connect_accepted_socket(lambda: protocol, connection)
        except OSError:  # the client has gone already
            connection.close()
