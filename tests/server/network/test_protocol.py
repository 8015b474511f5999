"""Requests that are too large, too many, or never finish arriving."""

import json
import socket
import sys

import pytest

from kmserver.network.protocol import MAX_HEAD_BYTES, MAX_PIPELINED
from tests.server.calls import call
from tests.server.searches import LONG, until_searches
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket
from tools.processes import HOST


def server_with(**limits):
    imports = "from kmserver import cli; from kmserver.network import protocol"
    return [sys.executable, "-c", f"{imports}; vars(protocol).update({limits}); cli.main()"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    with serving(folder, command=server_with(ARRIVAL_SECONDS=1)) as site:
        yield site


def post(fields, *headers):
    body = json.dumps(fields)
    lines = ["POST /v1/ai/move HTTP/1.1", f"Content-Length: {len(body)}", *headers, "", body]
    return "\r\n".join(lines).encode()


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


def test_a_large_head_is_refused_even_if_it_arrives_whole(server):
    head = b"GET / HTTP/1.1\r\nCookie: %s\r\n\r\n"
    assert reply_to(server, head % (b"a" * 60_000)).startswith(b"HTTP/1.1 200")
    assert reply_to(server, head % (b"a" * MAX_HEAD_BYTES)).startswith(b"HTTP/1.1 400")


def test_requests_can_be_pipelined_but_not_without_end(server):
    last = post({"game": "dots"}, "Connection: close")
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(post({"game": "dots"}) * MAX_PIPELINED + last)
        with connection.makefile("rb") as replies:
            assert replies.read().count(b"HTTP/1.1 200") == MAX_PIPELINED + 1
    assert reply_to(server, post({"game": "dots"}) * 100).startswith(b"HTTP/1.1 400")


def test_a_hang_up_reaches_a_request_that_has_another_behind_it(server):
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(post(LONG) + post({"game": "dots"}))
        until_searches(server, 1)
    until_searches(server, 0)


def test_a_client_that_waits_to_send_its_body_is_told_to(server):
    head, _, body = post({"game": "dots"}, "Expect: 100-continue").partition(b"{")
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(head)
        assert connection.recv(4096).startswith(b"HTTP/1.1 100")
        connection.sendall(b"{" + body)
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")


def test_unfinished_requests_share_one_limit_and_whole_ones_pass_it(tmp_path):
    most = post({"game": "dots", "moves": " " * 20_000})[:-1]
    with serving(tmp_path, command=server_with(MAX_UNFINISHED_BYTES=30_000)) as site:
        (server,) = site.servers
        with socket.create_connection((HOST, server.port), timeout=15) as first:
            first.sendall(most)
            site.create()
            assert reply_to(server, most) == b""
            first.sendall(b"}")
            assert first.recv(4096).startswith(b"HTTP/1.1 200")


def test_slow_answers_and_streams_are_not(site):
    host, guest = site.pair()
    with host.follow(WebSocket) as socket, guest.follow(Sse) as stream:
        seq = host.look()["seq"]
        assert host.look(after=seq, wait=2)["seq"] == seq
        move = {"id": host.id, "token": host.token, "move": "a1-b1"}
        socket.client.send(json.dumps(call("room.move", move)))
        stream.until(lambda room: room["version"] == 1)
