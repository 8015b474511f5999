"""The listening socket, and the limit on how many others there can be."""

import contextlib
import resource
import socket

from kmserver.heartbeat import Heartbeat

_FILES_WANTED = 1 << 20


def set_user_timeout(listener: socket.socket, heartbeat: Heartbeat) -> None:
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
