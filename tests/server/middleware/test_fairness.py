"""A client that overspends waits, and no other does. Each test fails without its budget.

Time stands still for the server's budgets, so whoever has spent a burst waits for good, and these
tests count answers. On SIGUSR1 it runs again.
"""

import json
import signal
import sys
from contextlib import ExitStack

import httpx
import pytest

from bench.server.plain_http import TEXT, frame, request
from tests.server.calls import call
from tests.server.network.peers import connect, reply_to, websocket, with_news
from tests.server.searches import metric
from tools.processes import Server, wait_until

FLOODER, BYSTANDER, PROXY = "127.0.0.2", "127.0.0.3", "127.0.0.4"

# Each reading of the meter is 0.1 ms after the last, so a burst is 100 steps on any machine.
FROZEN = """
import itertools, signal, time
from kmserver import cli
from kmserver.middleware import loop_budget
loop_budget.monotonic = lambda: 0
loop_budget.perf_counter = itertools.count(step=0.0001).__next__
signal.signal(signal.SIGUSR1, lambda *_: setattr(loop_budget, "monotonic", time.monotonic))
cli.main()
"""
STEPS = 100

STATE = request("/v1/state", {"game": "dots"})
PREFLIGHT = b"OPTIONS / HTTP/1.1\r\nOrigin: http://a\r\nAccess-Control-Request-Method: GET\r\n\r\n"


@pytest.fixture
def server(tmp_path):
    settings = {"rate_limit": 1, "trusted_proxies": PROXY, "api_keys": f"site:{'s' * 22}"}
    with Server(tmp_path, [sys.executable, "-c", FROZEN], **settings) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


def with_header(message, header):
    return message.replace(b"\r\n", b"\r\n%s\r\n" % header, 1)


def until_throttled(server):
    def is_throttled():
        # From a new address each time, since it too has only one burst.
        with connect(server, next(addresses)) as connection, connection.makefile("rb") as lines:
            connection.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
            return b"kmcore_throttled_seconds_total 0.0\n" not in list(lines)

    addresses = (f"127.1.{number // 250}.{number % 250 + 1}" for number in range(10_000))
    wait_until(is_throttled, "a client to wait")


def assert_served(server, message=STATE, source=BYSTANDER):
    assert reply_to(server, message, source).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    "message",
    [STATE, PREFLIGHT, request("/healthz"), with_header(STATE, b"X-API-Key: wrong")],
    ids=["calls", "preflights", "probes", "wrong keys"],
)
def test_a_flood_through_a_proxy_waits_and_is_answered_later(server, keep, message):
    flood = [keep(connect(server, PROXY)) for _ in range(2 * STEPS)]
    for each in flood:
        each.sendall(with_header(message, b"X-Forwarded-For: 192.0.2.1"))
    until_throttled(server)
    assert_served(server, with_header(STATE, b"X-Forwarded-For: 192.0.2.2"), PROXY)
    assert 0 < len(with_news(flood)) <= STEPS + 1
    server.send_signal(signal.SIGUSR1)
    wait_until(lambda: with_news(flood) == flood, "the rest")


def test_refusals_cost_budget_and_probes_pass_them(server):
    with websocket(server, FLOODER) as connection:
        connection.sendall(frame(TEXT, b"[%s]" % b",".join([b"1"] * 50)) * 10)
        until_throttled(server)
        assert_served(server, request("/healthz"), FLOODER)
        assert_served(server)
        wait_until(lambda: BYSTANDER in server.log, "the log")
        assert server.log.count('"transport":"ws"') <= STEPS
        server.send_signal(signal.SIGUSR1)
        wait_until(lambda: server.log.count('"transport":"ws"') == 500, "the rest")


def test_connecting_costs_budget(server, keep):
    flood = [keep(connect(server, FLOODER)) for _ in range(STEPS)]
    until_throttled(server)
    assert_served(server)
    server.send_signal(signal.SIGUSR1)
    flood[-1].sendall(STATE)
    assert flood[-1].recv(4096).startswith(b"HTTP/1.1 200")


def test_a_small_chunked_call_does_not_hold_the_bytes_of_a_large_one(tmp_path, keep):
    with Server(tmp_path, rate_limit=1) as server, httpx.Client(base_url=server.url) as http:
        room = http.post("/v1/rooms", json={"game": "dots"}).json()["room"]
        poll = json.dumps(call("room.get", {"id": room["id"], "after": room["seq"], "wait": 25}))
        head = "POST /rpc HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        for _ in range(20):
            keep(connect(server)).sendall(f"{head}{len(poll):x}\r\n{poll}\r\n0\r\n\r\n".encode())
        wait_until(lambda: metric(server, "streams", role="spectator") == 20, "every poll")
