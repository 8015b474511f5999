"""Requests that never finish arriving."""

import json
import socket
import sys

import pytest

from bench.server.processes import HOST
from kmserver.protocol import MAX_HEAD_BYTES
from tests.server.calls import call
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket

IMPATIENT = "from kmserver import cli, protocol; protocol.ARRIVAL_SECONDS = 1; cli.main()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    with serving(folder, command=[sys.executable, "-c", IMPATIENT]) as site:
        yield site


def reply_to(server, message):
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(message)
        return connection.recv(4096)


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nCookie: "])
def test_a_head_without_end_is_refused(server, start):
    assert reply_to(server, start.ljust(MAX_HEAD_BYTES + 1, b"a")).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize(
    "start", [b"", b"GET / HTT", b"POST /v1/state HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"]
)
def test_a_request_that_stalls_is_cut_off(site, start):
    assert reply_to(site.servers[0], start) == b""


def test_slow_answers_and_streams_are_not(site):
    host, guest = site.pair()
    with host.follow(WebSocket) as socket, guest.follow(Sse) as stream:
        seq = host.look()["seq"]
        assert host.look(after=seq, wait=2)["seq"] == seq
        move = {"id": host.id, "token": host.token, "move": "a1-b1"}
        socket.client.send(json.dumps(call("room.move", move)))
        stream.until(lambda room: room["version"] == 1)
