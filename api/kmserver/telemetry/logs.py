"""The log: one line an event on stderr, as JSON or for people.

A thread of its own writes the lines, so that a slow or stuck reader never holds up a call.
"""

import atexit
import contextlib
import logging
import os
import sys
import threading
from collections import deque
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal

import orjson

from kmserver.telemetry import metrics

Format = Literal["auto", "json", "text"]
Level = Literal["debug", "info", "warning", "error"]
Event = dict[str, Any]  # a time, a level, a message, and any further fields

_BACKLOG = 10_000  # lines; past it, new ones are dropped, those of calls first
_BATCH_SECONDS = 0.05  # how long the lines of calls gather
_LAST_WORDS_SECONDS = 1


_as_json = partial(orjson.dumps, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE)


def _as_text(event: Event) -> bytes:
    when, level, message = event.pop("time").astimezone(), event.pop("level"), event.pop("message")
    traceback = event.pop("traceback", "").splitlines()
    fields = [f"{name}={value}" for name, value in event.items()]
    lines = [" ".join([f"{when:%F %T}", level.upper(), message, *fields]), *traceback]
    return "".join(f"{_printable(line)}\n" for line in lines).encode()


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.shows_calls = False
        self._events: deque[Event] = deque()
        self._has_events = threading.Event()
        self._is_urgent = threading.Event()
        self._is_ending = False

    def start(self, level: Level, form: Format) -> None:
        is_text = form == "text" or (form == "auto" and sys.stderr.isatty())
        self._render = _as_text if is_text else _as_json
        self.shows_calls = level in ("debug", "info")
        logging.basicConfig(level=level.upper(), handlers=[self])
        logging.captureWarnings(True)
        writer = threading.Thread(target=self._keep_writing, name="log", daemon=True)
        writer.start()
        atexit.register(self._end, writer)

    def add(self, event: Event, backlog: int = _BACKLOG) -> None:
        """The way in for each call's line, at a tenth of the cost of `logging`."""
        if len(self._events) >= backlog:
            metrics.LOG_LINES_DROPPED.inc()
            return
        self._events.append(event)
        if not self._has_events.is_set():
            self._has_events.set()

    def emit(self, record: logging.LogRecord) -> None:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _encodable(record.getMessage()),
            "logger": record.name,
        }
        if request_id := getattr(record, "request_id", None):
            event["request_id"] = request_id
        if record.exc_info:
            event["traceback"] = _encodable(logging.Formatter().formatException(record.exc_info))
        self.add(event, 2 * _BACKLOG)
        self._is_urgent.set()

    def _keep_writing(self) -> None:
        while self._events or not self._is_ending:
            self._has_events.wait()
            self._has_events.clear()
            self._is_urgent.clear()
            events = [self._events.popleft() for _ in range(len(self._events))]
            text = b"".join(map(self._render, events))
            with contextlib.suppress(OSError):  # the reader has gone, or the disk is full
                while text:
                    text = text[os.write(sys.stderr.fileno(), text) :]
            self._is_urgent.wait(_BATCH_SECONDS)

    def _end(self, writer: threading.Thread) -> None:
        self._is_ending = True
        self._is_urgent.set()
        self._has_events.set()
        writer.join(_LAST_WORDS_SECONDS)


LOG = _Log()
