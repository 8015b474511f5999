"""One client floods a server with default limits. Its work queues, and a second client's does not.

The log has each call in the order of its end, so these tests count and never time.
"""

import json
from contextlib import ExitStack

import pytest

from bench.server.rooms import random_game
from tests.server.network.peers import TEXT, connect, frame, reply_to, websocket
from tests.server.searches import metric
from tools.processes import Server, wait_until


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, rate_limit=1) as server:
        yield server
        assert "Traceback" not in server.log


def request(path, body=b""):
    verb = b"POST" if body else b"GET"
    return b"%s %s HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (verb, path, len(body), body)


def calls_before_a_bystanders(server, asks):
    """Of the flood's calls, how many ended between each two of a second client's."""
    with connect(server, "127.0.0.9") as bystander:
        for _ in range(asks):
            bystander.sendall(request(b"/v1/state", b'{"game": "dots"}'))
            answer = b""
            while not answer.endswith(b"}"):
                answer += bystander.recv(65536)
            assert answer.startswith(b"HTTP/1.1 200")
    wait_until(lambda: server.log.count('"127.0.0.9"') == asks, "the log")
    gaps = server.log.split('"127.0.0.9"')[1:-1]
    return [gap.count('"message":"call"') - 1 for gap in gaps]


def test_refusals_cost_budget(server):
    batches = frame(TEXT, json.dumps([1] * 50).encode()) * 64
    with ExitStack() as stack:
        sockets = [stack.enter_context(websocket(server)) for _ in range(100)]
        for each in sockets:
            each.sendall(batches)
        gaps = calls_before_a_bystanders(server, 20)
        assert sorted(gaps)[len(gaps) // 2] < 500  # of 320,000
        assert metric_from_afar(server, b"kmcore_throttled_seconds_total") > 0


def test_long_records_take_turns_and_probes_pass_them(server):
    moves = " ".join(random_game("morris", 300)).lower()
    body = json.dumps({"game": "morris", "moves": moves}).encode()
    with ExitStack() as stack:
        flood = [stack.enter_context(connect(server)) for _ in range(30)]
        for each in flood:
            each.sendall(request(b"/v1/record", body))
        assert reply_to(server, request(b"/healthz")).startswith(b"HTTP/1.1 200")
        assert {each.recv(12) for each in flood} == {b"HTTP/1.1 200"}
    assert metric(server, "throttled_seconds_total") > 0


def metric_from_afar(server, name):
    with connect(server, "127.0.0.10") as connection, connection.makefile("rb") as lines:
        connection.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
        return next(float(line.split()[1]) for line in lines if line.startswith(name))
