"""The per-client limits. A trusted proxy lets each test be a client of its own."""

import itertools
import json
import time
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from kmserver.middleware.clients import Client, client_at
from kmserver.middleware.limits import RateLimit
from kmserver.problems import ProblemError
from tests.server.calls import call, ok, refused
from tests.server.searches import LONG, UNSOLVABLE, metric, until_searches
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket, open_socket
from tools.processes import Server, wait_until

NUMBERS = itertools.count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"rate_limit": 1, "trusted_proxies": "127.0.0.1, 198.51.100.0/24"}
    with Server(tmp_path_factory.mktemp("limits"), **settings) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def forwarded():
    return {"X-Forwarded-For": f"203.0.113.{next(NUMBERS)}"}


@pytest.fixture
def http(server, forwarded):
    with httpx.Client(base_url=server.url, headers=forwarded, timeout=30) as client:
        yield client


def codes(replies):
    return [reply["error"]["data"]["code"] if "error" in reply else "ok" for reply in replies]


def first_refusal(ask):
    """How many were answered before it, and the refusal."""
    for count in range(2000):
        if (response := ask()).status_code >= 400:
            return count, refused(response, 429, "rate_limited")
    pytest.fail("nothing was refused")


def test_each_call_of_a_batch_counts_and_the_allowance_returns(http):
    batch = [call("games.list")] * 50
    answered = [code for _ in range(10) for code in codes(ok(http.post("/rpc", json=batch)))]
    assert answered[:100] == ["ok"] * 100
    assert set(answered) == {"ok", "rate_limited"}
    wait_until(lambda: http.get("/v1/games").status_code == 200, "the allowance")


def test_calls_that_reach_no_operation_count_too(http):
    batch = [call("nothing"), "no call"] * 25
    answered = {code for _ in range(10) for code in codes(ok(http.post("/rpc", json=batch)))}
    assert answered == {"not_found", "invalid_request", "rate_limited"}


def test_rooms_get_a_client_only_so_many_searches_and_all_are_answered(server, http):
    plan = UNSOLVABLE | {"mode": "computer", "seat": 2}
    seats = ok(http.post("/rpc", json=[call("room.create", plan)] * 8))
    assert metric(server, "searches_running") + metric(server, "search_queue_depth") <= 4
    for seat in seats:
        room = f"/v1/rooms/{seat['result']['room']['id']}"
        wait_until(lambda room=room: ok(http.get(room))["version"], "the reply")


def test_a_socket_gets_no_more_than_separate_calls(server, forwarded):
    with open_socket(server.port, additional_headers=forwarded) as socket:
        for _ in range(500):
            socket.send(json.dumps(call("games.list")))
        assert set(codes(json.loads(socket.recv(15)) for _ in range(500))) == {"ok", "rate_limited"}


def test_rooms_a_minute_are_counted_for_each_client_apart(http):
    def create(client):
        return http.post("/v1/rooms", json={"game": "dots"}, headers={"X-Forwarded-For": client})

    count, problem = first_refusal(lambda: create("192.0.2.1"))
    assert count >= 60
    assert "60 rooms a minute" in problem["detail"]
    ok(create("192.0.2.2"), 201)


def test_searches_at_once_count_across_transports(server, http, forwarded):
    with open_socket(server.port, additional_headers=forwarded) as socket:
        socket.send(json.dumps([call("ai.move", LONG)] * 4))
        until_searches(server, 4)
        problem = refused(http.post("/v1/ai/hint", json={"game": "morris"}), 429, "rate_limited")
        assert "4 searches at once" in problem["detail"]
        assert ok(http.post("/v1/ai/move", json={"game": "dots", "level": "hard"}))["proven"]
    until_searches(server, 0)


SMALL_SEARCH = call("ai.move", UNSOLVABLE | {"nodes": 2000, "time_ms": 5000})


def test_the_searches_of_a_batch_take_turns(http):
    replies = ok(http.post("/rpc", json=[SMALL_SEARCH] * 50))
    assert [reply["result"]["nodes"] for reply in replies] == [2000] * 50


def test_so_do_those_of_a_socket_within_the_clients_limit(server, forwarded):
    with open_socket(server.port, additional_headers=forwarded) as socket:
        for _ in range(50):
            socket.send(json.dumps(SMALL_SEARCH))
        assert codes(json.loads(socket.recv(15)) for _ in range(50)) == ["ok"] * 50
        socket.send(json.dumps([call("ai.move", LONG)] * 10))
        until_searches(server, 4)
    until_searches(server, 0)


def test_a_search_that_waited_its_turn_gets_its_own_time(tmp_path):
    with Server(tmp_path, rate_limit=0.25) as server:  # one search at once
        batch = [call("ai.move", UNSOLVABLE | {"time_ms": 1200})] * 3
        replies = ok(httpx.post(f"{server.url}/rpc", json=batch, timeout=30))
        assert codes(replies) == ["ok"] * 3
        assert metric(server, "searches_total") == 3
        assert metric(server, "search_wait_seconds_bucket", le="1.0") == 3


@pytest.mark.parametrize(
    ("header", "client"),
    [
        ("192.0.2.9", "192.0.2.9"),
        ("192.0.2.66, 192.0.2.9", "192.0.2.9"),
        ("192.0.2.66, 192.0.2.9:4711, 198.51.100.7", "192.0.2.9"),
        ("<script>", "unknown"),
    ],
)
def test_the_client_is_the_last_address_that_no_trusted_proxy_has(server, http, header, client):
    id = http.get("/v1/games", headers={"X-Forwarded-For": header}).headers["x-request-id"]
    wait_until(lambda: f'"{id}"' in server.log, "the log")
    assert f'"request_id":"{id}","client":"{client}"' in server.log


def test_without_a_trusted_proxy_the_header_is_no_way_round(tmp_path):
    with Server(tmp_path, rate_limit=0.01) as server, httpx.Client(base_url=server.url) as http:
        forged = ({"X-Forwarded-For": f"2001:db8:{number:x}::1"} for number in itertools.count())
        first_refusal(lambda: http.get("/v1/games", headers=next(forged)))
        for path in ("/healthz", "/readyz", "/metrics", "/"):
            assert http.get(path).status_code == 200


def test_a_client_has_only_so_many_streams(tmp_path):
    with serving(tmp_path, rate_limit=0.1) as site, ExitStack() as stack:
        spectator, streams = site.create().spectator(), []

        def watch():
            time.sleep(0.1)  # within the limit on calls
            streams.append(stack.enter_context(spectator.open(Sse)))
            return streams[-1].response.status

        assert [watch() for _ in range(11)] == [200] * 10 + [429]
        assert (
            "10 streams" in refused(spectator.get(after=0, wait=1), 429, "rate_limited")["detail"]
        )
        streams[0].close()
        wait_until(lambda: watch() == 200, "the place")


def test_a_client_has_only_so_many_sockets(tmp_path):
    with Server(tmp_path, rate_limit=0.03) as server, ExitStack() as stack:
        sockets = [stack.enter_context(open_socket(server.port)) for _ in range(3)]
        with pytest.raises(InvalidStatus, match="429"), open_socket(server.port):
            pass
        sockets[0].close()
        wait_until(lambda: metric(server, "websockets") == 2, "the place")
        stack.enter_context(open_socket(server.port))


def test_a_process_has_only_so_many_streams_and_keeps_half_for_seats(tmp_path):
    with serving(tmp_path, max_streams=2) as site:
        host, guest = site.pair()
        with host.spectator().follow(Sse):
            with host.spectator().open(Sse) as second_spectator:
                assert second_spectator.next() == ("refused", "overloaded")
            with host.follow(WebSocket), guest.open(WebSocket) as third_stream:
                assert third_stream.next() == ("refused", "overloaded")
                with pytest.raises(InvalidStatus, match="503"), open_socket(host.server.port):
                    pass


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_network_is_one_client(one, other, same):
    assert (client_at(one) == client_at(other)) == same


def test_clients_that_have_gone_are_forgotten_and_others_are_not(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr("kmserver.middleware.limits.monotonic", lambda: next(clock))
    rate = RateLimit(1, 1500, "calls")
    for client in range(20_000):
        rate.spend(Client("address", str(client), 1))
    assert len(rate._paid_at) < 4000
    with pytest.raises(ProblemError):
        rate.spend(Client("address", "19000", 1))
