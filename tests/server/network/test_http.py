"""Requests that are too large, too many, or never finish arriving."""

import json
import socket
import subprocess

import pytest

from bench.server.plain_http import HANDSHAKE, PING, TEXT, frame
from kmserver.network.http import MAX_HEAD_BYTES, MAX_HEADERS, MAX_PIPELINED
from tests.server.calls import call, ok, refused
from tests.server.network.peers import (
    connect,
    post,
    reply_to,
    server_with,
    websocket,
)
from tests.server.searches import LONG, metric, until_searches
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket
from tools.processes import HOST, wait_until

CHUNKED = b"POST %s HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    with serving(folder, command=server_with("connection", ARRIVAL_SECONDS=1)) as site:
        yield site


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


def test_a_head_has_only_so_many_headers(server):
    most = b"GET / HTTP/1.1\r\n" + b"a:\r\n" * MAX_HEADERS
    assert reply_to(server, most + b"\r\n").startswith(b"HTTP/1.1 200")
    assert reply_to(server, most + b"a:\r\nb:\r\n").startswith(b"HTTP/1.1 400")


def test_a_trailer_does_not_pass_for_a_header(server):
    body = b'10\r\n{"game": "dots"}\r\n0\r\nX-Request-Id: forged\r\nContent-Type: a\r\n\r\n'
    reply = reply_to(server, CHUNKED % b"/v1/state" + body)
    assert reply.startswith(b"HTTP/1.1 200")
    assert b"forged" not in reply


def test_a_trailer_without_end_is_refused_even_after_the_answer(server):
    with connect(server) as connection, connection.makefile("rb") as replies:
        connection.sendall(CHUNKED % b"/nothing")
        assert replies.readline().startswith(b"HTTP/1.1 404")
        connection.sendall(b"0\r\na: ".ljust(MAX_HEAD_BYTES + 1, b"a"))
        assert b"HTTP/1.1 400" in replies.read()


def test_a_request_that_stalls_behind_another_is_cut_off(site):
    with connect(site.servers[0]) as connection, connection.makefile("rb") as replies:
        connection.sendall((post({"game": "dots"}) * 2)[:-1])
        assert replies.read().count(b"HTTP/1.1 200") == 1


@pytest.mark.parametrize("after", [b"", frame(PING), frame(8, b"\x03\xe8")])
def test_text_that_is_not_utf8_closes_its_socket_quietly(server, after):
    with websocket(server) as connection, connection.makefile("rb") as replies:
        connection.sendall(frame(TEXT, b"\xff") + after)
        assert b"\x88" in replies.read()  # a close frame
    assert reply_to(server, post({"game": "dots"})).startswith(b"HTTP/1.1 200")
    wait_until(lambda: '"ai.move"' in server.log[-300:], "the log")
    assert "Traceback" not in server.log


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


def test_a_hang_up_reaches_a_request_that_was_followed_later(server):
    before = metric(server, "searches_total", outcome="cancelled")
    with connect(server) as connection:
        connection.sendall(post(LONG))
        until_searches(server, 1)
        connection.sendall(post({"game": "dots"}))
    until_searches(server, 0)
    assert metric(server, "searches_total", outcome="cancelled") == before + 1


def test_a_client_that_waits_to_send_its_body_is_told_to(server):
    head, _, body = post({"game": "dots"}, "Expect: 100-continue").partition(b"{")
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(head)
        assert connection.recv(4096).startswith(b"HTTP/1.1 100")
        connection.sendall(b"{" + body)
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")


def test_a_websocket_message_that_stalls_is_cut_off(site):
    with websocket(site.servers[0]) as connection:
        connection.sendall(frame(TEXT, b"{", last=False))
        assert connection.recv(4096) == b""


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(server):
    head = b"POST /v1/state HTTP/1.1\r\nContent-Length: 262145\r\n\r\n"
    assert reply_to(server, head).startswith(b"HTTP/1.1 413")


def test_a_query_is_limited(http):
    refused(http.get("/v1/games?" + "a&" * 2049), 413, "too_large")


H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}


@pytest.mark.parametrize("offer", [H2C, {"Connection": "Upgrade", "Upgrade": "websocket"}])
@pytest.mark.parametrize("framing", [bytes, lambda body: iter([body[:3], body[3:]])])
def test_a_post_that_offers_an_upgrade_is_like_any_other(site, offer, framing):
    host, _ = site.pair()
    url = f"{host.server.url}/v1/rooms/{host.id}/resign"
    headers = offer | {"Authorization": f"Bearer {host.token}"}
    stale = site.http.post(url, content=framing(b'{"version": 7}'), headers=headers)
    refused(stale, 409, "stale_version")
    assert host.look()["status"] == "playing"
    current = site.http.post(url, content=framing(b'{"version": 0}'), headers=headers)
    assert ok(current)["status"] == "finished"


def test_curl_is_answered_when_it_offers_http2(server):
    command = ["curl", "-s", "--http2", f"{server.url}/v1/state", "-d", '{"game": "morris"}']
    assert json.loads(subprocess.check_output(command))["game"] == "morris"


def test_requests_behind_an_offer_are_answered_too(server):
    offers = post({"game": "dots"}, "Connection: Upgrade", "Upgrade: h2c") * 3
    with socket.create_connection((HOST, server.port), timeout=15) as connection:
        connection.sendall(offers + post({"game": "dots"}, "Connection: close"))
        with connection.makefile("rb") as replies:
            assert replies.read().count(b"HTTP/1.1 200") == 4


def test_connect_is_refused(server):
    assert reply_to(server, b"CONNECT localhost:1 HTTP/1.1\r\n\r\n").startswith(b"HTTP/1.1 400")


def test_a_stream_with_a_websocket_handshake_behind_it_ends_with_its_connection(site):
    host = site.create()
    stream = f"GET /v1/rooms/{host.id}/events HTTP/1.1\r\nAuthorization: Bearer {host.token}"
    with socket.create_connection((HOST, host.server.port), timeout=15) as connection:
        connection.sendall(f"{stream}\r\n\r\n".encode() + HANDSHAKE)
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
    host.until(lambda room: not room["seats"][0]["connected"])
    assert metric(host.server, "streams", role="seat") == 0


def test_slow_answers_and_streams_are_not_cut_off(site):
    host, guest = site.pair()
    with host.follow(WebSocket) as socket, guest.follow(Sse) as stream:
        seq = host.look()["seq"]
        assert host.look(after=seq, wait=2)["seq"] == seq
        move = {"id": host.id, "token": host.token, "move": "a1-b1"}
        socket.client.send(json.dumps(call("room.move", move)))
        stream.until(lambda room: room["version"] == 1)
