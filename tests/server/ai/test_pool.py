"""The pool, seen from outside a server that has one search thread."""

import time
from contextlib import closing
from http.client import HTTPConnection
from json import dumps

import httpx
import pytest

from bench.server.processes import HOST, Server, wait_until
from tests.server.calls import call, ok

UNSOLVABLE = {"game": "dots", "options": {"rows": 5, "cols": 5}, "level": "hard"}
LONG = UNSOLVABLE | {"time_ms": 10_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pool"), ai_threads=1) as server:
        yield server
        assert "Traceback" not in server.log


def begin_long_search(server, path="/v1/ai/move", body=LONG):
    idle = server.cpu_seconds
    connection = HTTPConnection(HOST, server.port)
    connection.request("POST", path, dumps(body))
    wait_until(lambda: server.cpu_seconds > idle + 0.1, "the search to start")
    return closing(connection)


def move(server, **fields):
    return ok(httpx.post(f"{server.url}/v1/ai/move", json=UNSOLVABLE | fields))


def test_a_search_holds_up_nothing_else(server):
    with begin_long_search(server):
        ok(httpx.get(f"{server.url}/healthz", timeout=3))
        assert move(server, level="medium")["degraded"] is False


def test_time_in_the_queue_counts(server):
    with begin_long_search(server):
        choice = move(server, time_ms=200)
    assert choice["degraded"] is True
    assert 190 <= choice["time_ms"] < 3000


@pytest.mark.parametrize(
    ("path", "body"), [("/v1/ai/move", LONG), ("/rpc", [call("ai.move", LONG)] * 3)]
)
def test_hanging_up_frees_the_thread(server, path, body):
    with begin_long_search(server, path, body):
        pass
    time.sleep(0.3)
    assert move(server, time_ms=300)["degraded"] is False
