"""The log: one line an event on stderr, as JSON or for people.

A QueueListener's thread writes the lines, so that a slow or stuck reader never holds up a call.
"""

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Any, Literal

import orjson

from kmserver.telemetry import metrics

Format = Literal["auto", "json", "text"]
Level = Literal["debug", "info", "warning", "error"]

_BACKLOG = 10_000  # lines; past it those of calls are dropped, and past twice that, all
_BATCH_SECONDS = 0.02
_LAST_FLUSH_SECONDS = 1


class _JsonFormatter(logging.Formatter):
    """A record's `fields`, given through `extra`, become members of its line."""

    def format(self, record: logging.LogRecord) -> str:
        return orjson.dumps(self.event(record), option=orjson.OPT_UTC_Z).decode()

    def event(self, record: logging.LogRecord) -> dict[str, Any]:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _encodable(record.getMessage()),
        }
        if record.name != "kmserver.calls":
            event["logger"] = record.name
        event |= {
            name: value
            for name, value in getattr(record, "fields", {}).items()
            if value is not None
        }
        if record.exc_info:
            event["traceback"] = _encodable(self.formatException(record.exc_info))
        return event


class _TextFormatter(_JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        event = self.event(record)
        start = [f"{event.pop('time').astimezone():%F %T}", event.pop("level").upper()]
        message, traceback = event.pop("message"), event.pop("traceback", "").splitlines()
        fields = [f"{name}={value}" for name, value in event.items()]
        return "\n".join(map(_printable, [" ".join([*start, message, *fields]), *traceback]))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


class _BoundedHandler(QueueHandler):
    queue: SimpleQueue[Any]

    def emit(self, record: logging.LogRecord) -> None:
        if self.queue.qsize() < _BACKLOG * (2 if record.levelno > logging.INFO else 1):
            super().emit(record)
        else:
            metrics.LOG_LINES_DROPPED.inc()

    def prepare(self, record: logging.LogRecord) -> str:
        return self.format(record) + "\n"


class _Writer(QueueListener):
    """Writes through a file of its own: stuck in sys.stderr, it would keep Python from exiting."""

    queue: SimpleQueue[Any]

    def __init__(self, queue: SimpleQueue[Any]) -> None:
        super().__init__(queue)
        self._file = open(sys.stderr.fileno(), "wb", closefd=False)  # noqa: SIM115

    def dequeue(self, block: bool) -> Any:
        if self.queue.empty():
            time.sleep(_BATCH_SECONDS)  # waking for each line would take the GIL from every call
        return super().dequeue(block)

    def handle(self, record: Any) -> None:
        with contextlib.suppress(OSError):  # the reader has gone, or the disk is full
            self._file.write(record.encode())
            if self.queue.qsize() <= 1:
                self._file.flush()


@contextlib.contextmanager
def logging_to_stderr(level: Level, form: Format) -> Iterator[None]:
    is_text = form == "text" or (form == "auto" and sys.stderr.isatty())
    queue: SimpleQueue[Any] = SimpleQueue()
    handler, writer = _BoundedHandler(queue), _Writer(queue)
    handler.setFormatter(_TextFormatter() if is_text else _JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler])
    logging.captureWarnings(True)
    # No line shows where or on which thread it was made: "Optimization" in the Logging HOWTO.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    writer.start()
    try:
        yield
    finally:
        stopping = threading.Thread(target=writer.stop, daemon=True)
        stopping.start()
        stopping.join(_LAST_FLUSH_SECONDS)
