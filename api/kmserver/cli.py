"""The kmserver command."""

import contextlib
import os
import signal
import sys
from collections.abc import Sequence

from kmserver.network.server import Server
from kmserver.network.sockets import raise_file_limit
from kmserver.services import Services
from kmserver.settings import read_settings
from kmserver.stores.sqlite.data_dir import DataDir, DataDirError
from kmserver.telemetry.logs import logging_to_stderr


def main(arguments: Sequence[str] | None = None) -> None:
    settings = read_settings(arguments, os.environ)
    if not settings.redis_url:
        try:
            DataDir(settings.data_dir).claim()  # now, since uvicorn would report it as a crash
        except DataDirError as error:
            sys.exit(f"kmserver: {error}")
    raise_file_limit()
    # uvicorn raises the signal again when it has shut down, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    with (
        logging_to_stderr(settings.log_level, settings.log_format),
        contextlib.suppress(KeyboardInterrupt),
    ):
        Server(Services(settings)).run()
