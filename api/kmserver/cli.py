"""The kmserver command."""

import contextlib
import os
import signal
import sys
from collections.abc import Sequence

from kmserver.network.server import Server
from kmserver.settings import read_settings
from kmserver.telemetry.logs import logging_to_stderr


def main(arguments: Sequence[str] | None = None) -> None:
    settings = read_settings(arguments, os.environ)
    # uvicorn raises the signal again when it has shut down, which would look like a crash.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    with (
        logging_to_stderr(settings.log_level, settings.log_format),
        contextlib.suppress(KeyboardInterrupt),
    ):
        Server(settings).run()
