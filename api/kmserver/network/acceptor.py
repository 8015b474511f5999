"""Lets in every connection that is waiting.

uvloop accepts one for each turn of the event loop. Under load a turn is long, so a crowd of new
clients, and any probe behind them, would wait for seconds.
"""

import asyncio
import contextlib
import socket
from collections.abc import Callable


class Acceptor:
    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._door = listener.dup()
        self._door.setblocking(False)
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._entering: set[asyncio.Task[None]] = set()
        self._loop.add_reader(self._door, self._accept_all)

    def close(self) -> None:
        self._loop.remove_reader(self._door)
        self._door.close()

    def _accept_all(self) -> None:
        # Usually because none is left. The loop's own listener copes with the other causes.
        with contextlib.suppress(OSError):
            while True:
                task = self._loop.create_task(self._serve(self._door.accept()[0]))
                self._entering.add(task)
                task.add_done_callback(self._entering.discard)

    async def _serve(self, connection: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol, connection)
        except OSError:  # the client has gone already
            connection.close()
