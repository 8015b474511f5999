"""uvicorn, with our limits and our way of starting and stopping."""

import asyncio
import contextlib
import gc
import logging
import socket
import sys
import time
from functools import partial
from types import FrameType

import uvicorn

from kmserver.app import build_app
from kmserver.network.acceptor import Acceptor
from kmserver.network.protocol import BoundedProtocol
from kmserver.network.sockets import raise_file_limit, set_user_timeout
from kmserver.services import Services
from kmserver.settings import Settings
from kmserver.wire import MAX_BYTES

logger = logging.getLogger("kmserver")

LONGEST_CALL_SECONDS = 12
_KEEP_ALIVE_SECONDS = 100  # past a proxy's usual 60 or 90, so it never reuses one as it closes
_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # at the default, 700, calls under way are swept repeatedly
_GIL_SWITCH_SECONDS = 0.001  # at the default, 5 ms, a search loses its floor waiting for the GIL
_LARGEST_FRAME = 4 * MAX_BYTES  # up to here a message is told too_large; past it, cut off


class Server(uvicorn.Server):
    def __init__(self, settings: Settings) -> None:
        raise_file_limit()
        self._services = Services(settings)
        self._acceptors: list[Acceptor] = []
        config = uvicorn.Config(
            build_app(self._services),
            host=settings.host,
            port=settings.port,
            http=BoundedProtocol,
            lifespan="on",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the app reads them
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,  # it would cost more memory than all else in a stream
            ws_ping_interval=self._services.heartbeat.interval,
            ws_ping_timeout=self._services.heartbeat.timeout,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # what is loaded by now lives for good
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        protocol = partial(BoundedProtocol, self.config, self.server_state, self.lifespan.state)
        for listener in (each for server in self.servers for each in server.sockets):
            set_user_timeout(listener, self._services.heartbeat)
            self._acceptors.append(Acceptor(listener, protocol))
            host, port = listener.getsockname()[:2]
            address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            logger.info("listening on http://%s; the API is described at /docs", address)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        asyncio.get_running_loop().call_soon_threadsafe(self._turn_unready)
        super().handle_exit(sig, frame)

    def _turn_unready(self) -> None:
        """uvicorn's lame duck, begun here so that our streams can end between it and the stop."""
        self._services.stopping = self.server_state.lame_duck = True
        for connection in self.server_state.connections:
            connection.retire(within=0)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("shutting down")
        await asyncio.sleep(self._services.settings.drain_seconds)
        for acceptor in self._acceptors:
            acceptor.close()
        for server in self.servers:
            server.close()
        # uvicorn lets HTTP calls finish, but would cut off those on a WebSocket.
        deadline = time.monotonic() + LONGEST_CALL_SECONDS
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._services.close(), LONGEST_CALL_SECONDS)
        self.config.timeout_graceful_shutdown = max(2, round(deadline - time.monotonic()))
        await super().shutdown(sockets)
