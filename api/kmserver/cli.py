"""The kmserver command."""

import contextlib
import logging
import os
import socket
from collections.abc import Sequence

import uvicorn

from kmserver.app import create_app
from kmserver.services import Services
from kmserver.settings import Settings, read_settings

logger = logging.getLogger("kmserver")

_SHUTDOWN_SECONDS = 15  # time for the longest search to finish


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
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in (each for server in self.servers for each in server.sockets):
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
