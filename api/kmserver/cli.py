"""The kmserver command."""

import contextlib
import gc
import logging
import os
import socket
from collections.abc import Sequence

import uvicorn

from kmserver.app import create_app
from kmserver.services import Services
from kmserver.settings import Settings, read_settings
from kmserver.sockets import drop_unacknowledged
from kmserver.wire import MAX_BYTES

logger = logging.getLogger("kmserver")

_SHUTDOWN_SECONDS = 15  # time for the longest search to finish
_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # at the default, 700, calls under way are swept repeatedly
_LARGEST_FRAME = 4 * MAX_BYTES  # up to here a message is told too_large; past it, cut off


class _Server(uvicorn.Server):
    def __init__(self, settings: Settings) -> None:
        self._services = Services(settings)
        config = uvicorn.Config(
            create_app(self._services),
            host=settings.host,
            port=settings.port,
            lifespan="on",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,  # it would cost more memory than all else in a stream
            ws_ping_interval=self._services.pulse.interval,
            ws_ping_timeout=self._services.pulse.timeout,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # what is loaded by now lives for good
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        for listener in (each for server in self.servers for each in server.sockets):
            drop_unacknowledged(listener, self._services.pulse)
            host, port = listener.getsockname()[:2]
            address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            logger.info("listening on http://%s; the API is described at /docs", address)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.drain()
        await super().shutdown(sockets)


def main(arguments: Sequence[str] | None = None) -> None:
    settings = read_settings(arguments, os.environ)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    with contextlib.suppress(KeyboardInterrupt):
        _Server(settings).run()
