"""Each client's connections and bytes. The one who is over a quota is the one who is cut off."""

import contextlib
import itertools
import socket
import struct
from contextlib import ExitStack

import pytest

from bench.server.plain_http import CONTINUATION, PING, TEXT, frame
from kmserver.network.websocket import MAX_FRAGMENTS
from tests.server.network.peers import (
    connect,
    post,
    reply_to,
    server_with,
    websocket,
    with_news,
)
from tests.server.searches import LONG, metric
from tools.processes import Server, wait_until

CONNECTIONS, BYTES, IN_ALL = 10, 100_000, 250_000
PROXY, SECRET = "127.0.0.2", "s" * 22
NUMBERS = itertools.count(1)

BODY = post({"game": "dots", "moves": " " * 30_000})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = server_with(
        "quotas", CONNECTIONS_A_CLIENT=CONNECTIONS, BYTES_A_CLIENT=BYTES, BYTES_IN_ALL=IN_ALL
    )
    settings = {"rate_limit": 1, "trusted_proxies": PROXY, "api_keys": f"site:{SECRET}:3"}
    with Server(tmp_path_factory.mktemp("quotas"), command, **settings) as server:
        yield server
        assert "Traceback" not in server.log


def address():
    return f"127.0.1.{next(NUMBERS)}"


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


def park(server, source, keep):
    connection = keep(connect(server, source))
    connection.sendall(BODY[:-1])
    return connection


def finish(connection):
    connection.sendall(BODY[-1:])
    return connection.recv(4096)[9:12]


def is_served(server, source):
    return reply_to(server, post({"game": "dots"}), source).startswith(b"HTTP/1.1 200")


def close_code(connection):
    return struct.unpack("!xxH", connection.recv(4096)[:4])[0]


def test_a_clients_oldest_idle_connections_give_way_to_its_new_ones(server, keep):
    source, other = address(), keep(connect(server, address()))
    idle = [keep(connect(server, source))]
    # A peer's connections are set up in order, and one that is cut before that gets no reply.
    assert is_served(server, source)
    idle += [keep(connect(server, source)) for _ in range(3 * CONNECTIONS - 1)]
    wait_until(lambda: len(with_news(idle)) == 2 * CONNECTIONS, "the cuts")
    assert with_news([other, *idle]) == idle[:-CONNECTIONS]
    assert idle[0].recv(4096).startswith(b"HTTP/1.1 429")
    assert is_served(server, source)
    wait_until(lambda: f'"client":"{source}","reason":"connections"' in server.log, "the log")


def test_connections_that_have_been_used_count_too(server, keep):
    source, used = address(), []
    for _ in range(2 * CONNECTIONS):
        used.append(keep(connect(server, source)))
        used[-1].sendall(b"HEAD / HTTP/1.1\r\n\r\n")
        assert used[-1].recv(4096).startswith(b"HTTP/1.1 200")
    wait_until(lambda: with_news(used) == used[:CONNECTIONS], "the cuts")
    assert used[0].recv(4096) == b""


def test_a_trusted_proxys_connections_are_not_one_clients(server, keep):
    pool = [keep(connect(server, PROXY)) for _ in range(5 * CONNECTIONS)]
    for connection in pool:
        connection.sendall(b"HEAD / HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
    assert with_news(pool) == []


def test_a_client_behind_a_proxy_has_only_so_many_requests_under_way(server, keep):
    def ask(client):
        connection = keep(connect(server, PROXY))
        request = post({"game": "dots"}, f"X-Forwarded-For: {client}", "Expect: 100-continue")
        connection.sendall(request.partition(b"{")[0])
        return connection.recv(4096)[9:12]

    assert [ask("192.0.2.2") for _ in range(CONNECTIONS + 1)] == [b"100"] * CONNECTIONS + [b"429"]
    assert ask("192.0.2.3") == b"100"


def test_the_rest_of_a_refused_body_is_not_left_to_the_proxy(server, keep):
    def ask():
        connection = keep(connect(server, PROXY))
        connection.sendall(post({}, "X-Forwarded-For: 192.0.2.4").replace(b"/v1", b"/v0")[:-1])
        assert connection.recv(4096).startswith(b"HTTP/1.1 404")

    for _ in range(CONNECTIONS + 1):
        ask()
    wait_until(lambda: '"client":"192.0.2.4","reason":"connections"' in server.log, "a cut")


def test_pipelined_requests_count_as_bytes(server, keep):
    connection = keep(connect(server, source := address()))
    with contextlib.suppress(ConnectionError):
        connection.sendall(post(LONG) + BODY * 4)
    wait_until(lambda: f'"client":"{source}","reason":"bytes"' in server.log, "a cut")


def test_hanging_up_is_no_way_to_queue_more_requests(tmp_path, keep):
    command = server_with("quotas", CONNECTIONS_A_CLIENT=12)
    head = b"POST /rpc HTTP/1.1\r\nX-Forwarded-For: 192.0.2.5\r\nContent-Length: 262144\r\n"
    with Server(tmp_path, command, rate_limit=1, trusted_proxies=PROXY) as server:
        for _ in range(8):  # fills the client's bytes under way, so that the next ones wait
            connection = keep(connect(server, PROXY))
            connection.sendall(head + b"Expect: 100-continue\r\n\r\n")
            assert connection.recv(4096).startswith(b"HTTP/1.1 100")
        for _ in range(4):
            with connect(server, PROXY) as connection:
                connection.sendall(head + b"\r\n")
                connection.shutdown(socket.SHUT_WR)
                assert connection.recv(4096) == b""
        assert reply_to(server, head + b"\r\n", PROXY).startswith(b"HTTP/1.1 429")


def test_a_key_raises_the_quota_of_its_address_before_a_request_is_read(server, keep):
    source = address()
    assert reply_to(server, post({"game": "dots"}, f"X-API-Key: {SECRET}"), source)[9:12] == b"200"
    pool = [keep(connect(server, source)) for _ in range(2 * CONNECTIONS)]
    assert is_served(server, source)
    assert with_news(pool) == []


def test_a_client_that_parks_bodies_loses_only_its_own(server, keep):
    bystander, source = park(server, address(), keep), address()
    parked = [park(server, source, keep) for _ in range(4)]
    wait_until(lambda: with_news(parked), "a cut")
    assert finish(bystander) == b"200"
    [cut] = with_news(parked)
    assert cut.recv(4096).startswith(b"HTTP/1.1 429")
    assert {finish(each) for each in parked if each is not cut} == {b"200"}


def test_when_all_together_hold_too_much_the_largest_holder_pays(server, keep):
    before, source = metric(server, "connections_cut_total", reason="memory"), address()
    greedy = [park(server, source, keep) for _ in range(3)]
    modest = [park(server, address(), keep) for _ in range(6)]
    wait_until(lambda: with_news(greedy), "a cut")
    assert {finish(each) for each in modest} == {b"200"}
    [cut] = with_news(greedy)
    assert cut.recv(4096).startswith(b"HTTP/1.1 503")
    assert metric(server, "connections_cut_total", reason="memory") == before + 1


@pytest.mark.parametrize(
    "unfinished",
    [frame(TEXT, b" " * 60_001)[:-1], frame(TEXT, b" " * 60_000, last=False)],
    ids=["frame", "message"],
)
def test_unfinished_websocket_messages_count_as_bytes(server, keep, unfinished):
    source = address()
    sockets = [keep(websocket(server, source)) for _ in range(2)]
    for each in sockets:
        each.sendall(unfinished)
    wait_until(lambda: with_news(sockets), "a cut")
    assert [close_code(each) for each in with_news(sockets)] == [1013]


def test_whole_messages_are_not_held_against_a_socket(server):
    message = frame(TEXT, b'{"jsonrpc": "2.0", "id": 1}'.ljust(40_000))
    with websocket(server, address()) as connection:
        for _ in range(10):
            connection.sendall(message)
            assert b"invalid_request" in connection.recv(4096)


def test_empty_continuation_frames_are_limited(tmp_path):
    with Server(tmp_path) as server, websocket(server) as connection:
        empty = frame(CONTINUATION, last=False)
        start = frame(TEXT, b"[]", last=False) + empty * (MAX_FRAGMENTS - 2)
        connection.sendall(start + frame(CONTINUATION))
        assert b"the batch is empty" in connection.recv(4096)
        connection.sendall(start + empty * 2)
        assert close_code(connection) == 1009


def test_a_peer_that_reads_no_pongs_is_not_read(tmp_path):
    pings, most = frame(PING, b"p" * 125) * 1000, 400  # 50 MB, far past the system's buffers
    with Server(tmp_path) as server, websocket(server) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        connection.settimeout(2)
        sent = 0
        with contextlib.suppress(TimeoutError):
            while sent < most:
                connection.sendall(pings)
                sent += 1
        assert 0 < sent < most
        assert is_served(server, address())


def test_responses_that_go_unread_count_as_bytes(server, keep):
    connection = keep(connect(server, source := address()))
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    batch = b"[%s]" % b",".join([b'{"jsonrpc":"2.0","id":1,"method":"rpc.discover"}'] * 50)
    connection.sendall(
        b"POST /rpc HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(batch), batch) * 4
    )
    wait_until(lambda: f'"client":"{source}","reason":"bytes"' in server.log, "a cut")
