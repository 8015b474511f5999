"""uvicorn, with our connections and our way of stopping."""

import asyncio
import contextlib
import gc
import ipaddress
import logging
import socket
import sys
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import FrameType

import uvicorn

from kmserver.app import build_app
from kmserver.middleware.admission import CONNECTION_KEY
from kmserver.middleware.clients import Client
from kmserver.network.acceptor import Acceptor
from kmserver.network.backlog import Backlog
from kmserver.network.connection import Connection
from kmserver.network.http import BoundedHttpProtocol
from kmserver.network.quotas import Quotas
from kmserver.network.read_pacer import ReadPacer
from kmserver.network.sockets import listen
from kmserver.network.websocket import BoundedWebSocketProtocol
from kmserver.services import Services
from kmserver.wire import MAX_BYTES

logger = logging.getLogger("kmserver")

LONGEST_CALL_SECONDS = 12
_KEEP_ALIVE_SECONDS = 620  # past a proxy's 60 to 600, so that it never reuses one as it closes
_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # at the default, 700, calls under way are swept repeatedly
_GIL_SWITCH_SECONDS = 0.001  # at the default, 5 ms, a search loses its floor waiting for the GIL
_LARGEST_FRAME = 4 * MAX_BYTES  # up to here a message is told too_large; past it, cut off


class Server(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._acceptors: list[Acceptor] = []
        self._quotas = Quotas[Connection]()
        self._pacers = ReadPacer(), ReadPacer()
        self._backlog = Backlog(self._make_connection)
        self._proxy = Client("peer", "proxy", 0)
        self._is_proxy = _matcher(services.settings.proxy_networks)
        config = uvicorn.Config(
            build_app(services),
            ws=BoundedWebSocketProtocol,
            lifespan="on",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the app reads them
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,  # it would cost more memory than all else in a stream
            ws_ping_interval=services.heartbeat.interval,
            ws_ping_timeout=services.heartbeat.timeout,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        listeners = await self._listen()
        gc.freeze()  # what is loaded by now lives for good
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        for listener in listeners:
            self._acceptors.append(Acceptor(listener, self._backlog, self._peer_at))
            host, port = listener.getsockname()[:2]
            address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            logger.info("listening on http://%s; the API is described at /docs", address)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        asyncio.get_running_loop().call_soon_threadsafe(self._turn_unready)
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("shutting down")
        await asyncio.sleep(self._services.settings.drain_seconds)
        for acceptor in self._acceptors:
            acceptor.close()
        self._backlog.close()
        cutting = asyncio.create_task(self._cut_stragglers())
        # uvicorn lets HTTP calls finish, but would cut off those on a WebSocket.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._services.close(), LONGEST_CALL_SECONDS)
        await super().shutdown()
        cutting.cancel()

    async def _listen(self) -> list[socket.socket]:
        """Only once the app has started, so that an open port means a server that answers."""
        host, port = self._services.settings.host, self._services.settings.port
        try:
            return listen(host, port, self._services.heartbeat)
        except (OSError, UnicodeError) as error:
            await self.lifespan.shutdown()
            sys.exit(f"kmserver: can't listen on {host!r}, port {port}: {error}")

    def _peer_at(self, address: str) -> Client:
        return self._proxy if self._is_proxy(address) else self._services.clients.peer(address)

    def _make_connection(self, peer: Client) -> Connection:
        is_proxy = peer is self._proxy
        return Connection(self._quotas, self._pacers, peer, self._make_parser, is_proxy=is_proxy)

    def _make_parser(self, connection: Connection) -> BoundedHttpProtocol:
        state = self.lifespan.state | {CONNECTION_KEY: connection}
        return BoundedHttpProtocol(self.config, self.server_state, state)

    def _turn_unready(self) -> None:
        """uvicorn's lame duck, begun here so that our streams can end between it and the stop."""
        self._services.stopping = self.server_state.lame_duck = True
        for connection in self.server_state.connections:
            connection.retire(within=0)

    async def _cut_stragglers(self) -> None:
        """Cut the connections that stay stuck for a second, and at the deadline all of them.

        Their calls then end as hang-ups do. uvicorn's own timeout would cancel them, noisily.
        """
        deadline = time.monotonic() + LONGEST_CALL_SECONDS
        while True:
            stuck = [each for each in self._quotas.members if each.is_stuck]
            await asyncio.sleep(1)
            is_late = time.monotonic() >= deadline
            for connection in self._quotas.members if is_late else stuck:
                if is_late or connection.is_stuck:
                    connection.cut("shutdown")


def _matcher(networks: Iterable[str]) -> Callable[[str], bool]:
    parsed = [*map(ipaddress.ip_network, networks)]
    return lru_cache(lambda address: any(ipaddress.ip_address(address) in each for each in parsed))
