"""The listening sockets, and the limit on how many others there can be."""

import contextlib
import errno
import resource
import socket

from kmserver.heartbeat import Heartbeat

_EVERY_ADDRESS = "::"
_BACKLOG = 8192  # the system may allow less
_FILES_WANTED = 1 << 20
_FAMILY_IS_OFF = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)


def listen(host: str, port: int, heartbeat: Heartbeat) -> list[socket.socket]:
    """One socket for each of the host's addresses whose family the system has.

    `::` gets a socket for IPv4 too, so that those clients keep their plain addresses.
    """
    name = None if host == _EVERY_ADDRESS else host
    found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    listeners: list[socket.socket] = []
    for count, (family, *_, address) in enumerate(found := list(dict.fromkeys(found)), 1):
        try:
            listener = socket.create_server(
                (address[0], port, *address[2:]), family=family, backlog=_BACKLOG
            )
        except OSError as error:
            if error.errno in _FAMILY_IS_OFF and (listeners or count < len(found)):
                continue
            raise
        port = listener.getsockname()[1]  # if it was 0, the others take the same
        _set_user_timeout(listener, heartbeat)
        listeners.append(listener)
    return listeners


def raise_file_limit() -> int:
    """Allow as many open files as the system will, and return how many that is."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _set_user_timeout(listener: socket.socket, heartbeat: Heartbeat) -> None:
    """Have the system end a connection whose peer takes no data. SSE has no pong to go by."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux; accepted sockets inherit it
        milliseconds = round(heartbeat.timeout * 1000)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
