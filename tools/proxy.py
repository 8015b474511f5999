"""A loopback proxy that can cut its connections, or lose a reply on the way back."""

import contextlib
import socket
import threading
from typing import Self

from tools.processes import HOST

_CHUNK = 65536


class Proxy:
    def __init__(self, target_port: int) -> None:
        self._target = HOST, target_port
        self._listener = socket.create_server((HOST, 0), backlog=1024)
        self.port: int = self._listener.getsockname()[1]
        self._sockets: set[socket.socket] = set()
        self._trigger: bytes | None = None
        self._doomed: socket.socket | None = None

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        _shut(self._listener)
        self._listener.close()
        self.cut()

    def cut(self) -> None:
        for each in list(self._sockets):
            _shut(each)

    def lose_reply_to(self, request: bytes) -> None:
        """Pass on the next request that holds these bytes, and hang up in place of the reply."""
        self._trigger = request

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with client, contextlib.suppress(OSError), socket.create_connection(self._target) as server:
            self._sockets |= {client, server}
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            replies = threading.Thread(target=self._copy, args=[server, client], daemon=True)
            replies.start()
            self._copy(client, server)
            replies.join()
            self._sockets -= {client, server}

    def _copy(self, source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while (data := source.recv(_CHUNK)) and source is not self._doomed:
                if self._trigger and self._trigger in data:
                    self._trigger, self._doomed = None, sink
                sink.sendall(data)
        _shut(source)
        _shut(sink)


def _shut(connection: socket.socket) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
