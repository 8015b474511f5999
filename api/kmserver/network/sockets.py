"""Notices dead connections within the presence time, and makes room for many live ones."""

import contextlib
import resource
import socket
from typing import NamedTuple

_LONGEST_HEARTBEAT_SECONDS = 10
_FILES_WANTED = 1 << 20


class Heartbeat(NamedTuple):
    """How often a stream is probed, and how long an answer may take: less in all than presence."""

    interval: float
    timeout: float


def heartbeat_for(presence_seconds: float) -> Heartbeat:
    return Heartbeat(min(presence_seconds / 3, _LONGEST_HEARTBEAT_SECONDS), presence_seconds / 2)


def drop_unacknowledged(listener: socket.socket, heartbeat: Heartbeat) -> None:
    """Have the system end a connection whose peer takes no data. SSE has no pong to go by."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux; accepted sockets inherit it
        milliseconds = round(heartbeat.timeout * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)


def raise_file_limit() -> int:
    """Allow as many open files as the system will, and return how many that is."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
