"""Accepts every connection that is waiting.

uvloop accepts one for each iteration of the event loop. Under load an iteration is long, so a burst
of new clients, and any probe behind them, would wait for seconds.
"""

import asyncio
import contextlib
import socket
from collections.abc import Callable


class Acceptor:
    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._listener = listener.dup()
        self._listener.setblocking(False)
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._connecting: set[asyncio.Task[None]] = set()
        self._loop.add_reader(self._listener, self._accept_all)

    def close(self) -> None:
        self._loop.remove_reader(self._listener)
        self._listener.close()

    def _accept_all(self) -> None:
        # Usually because none is left. The loop's own listener copes with the other causes.
        with contextlib.suppress(OSError):
            while True:
                task = self._loop.create_task(self._serve(self._listener.accept()[0]))
                self._connecting.add(task)
                task.add_done_callback(self._connecting.discard)

    async def _serve(self, connection: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol, connection)
        except OSError:  # the client has gone already
            connection.close()
