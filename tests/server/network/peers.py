"""Raw connections, from any loopback address, and servers with smaller limits."""

import json
import select
import socket
import sys

from bench.server.plain_http import HANDSHAKE
from tools.processes import HOST


def server_with(module, **limits):
    imports = f"from kmserver import cli; from kmserver.network import {module}"
    return [sys.executable, "-c", f"{imports}; vars({module}).update({limits}); cli.main()"]


def post(fields, *headers):
    body = json.dumps(fields)
    lines = ["POST /v1/ai/move HTTP/1.1", f"Content-Length: {len(body)}", *headers, "", body]
    return "\r\n".join(lines).encode()


def connect(server, source=HOST):
    return socket.create_connection((HOST, server.port), timeout=15, source_address=(source, 0))


def reply_to(server, message, source=HOST):
    with connect(server, source) as connection:
        connection.sendall(message)
        return connection.recv(4096)


def websocket(server, source=HOST):
    connection = connect(server, source)
    connection.sendall(HANDSHAKE)
    assert connection.recv(4096).startswith(b"HTTP/1.1 101")
    return connection


def with_news(connections):
    """Those that have been answered or closed."""
    poll = select.poll()
    for connection in connections:
        poll.register(connection, select.POLLIN)
    ready = {number for number, _ in poll.poll(0)}
    return [connection for connection in connections if connection.fileno() in ready]
