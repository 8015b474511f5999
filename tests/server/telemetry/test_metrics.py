import httpx

from tests.server.calls import call, ok
from tests.server.searches import metric, samples
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket
from tools.processes import Redis, wait_until


def test_calls_are_counted_by_outcome_and_only_successes_are_timed(server, http):
    def counts():
        return [
            metric(server, "calls_total", operation="games.state", transport="rest", code="ok"),
            metric(server, "calls_total", operation="games.state", transport="rpc", code="ok"),
            metric(server, "calls_total", operation="games.state", code="invalid_move"),
            metric(server, "call_seconds_count", operation="games.state"),
        ]

    before = counts()
    http.post("/v1/state", json={"game": "dots"})
    http.post("/rpc", json=[call("games.state", {"game": "dots"})] * 2)
    http.post("/v1/state", json={"game": "dots", "moves": "z9"})
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [1, 2, 1, 3]


def test_nodes_are_counted(server, http):
    before = metric(server, "search_nodes_total")
    ask = {"game": "morris", "level": "hard", "nodes": 5000, "time_ms": 10_000}
    nodes = ok(http.post("/v1/ai/move", json=ask))["nodes"]
    assert metric(server, "search_nodes_total") == before + nodes


def test_callers_cannot_add_labels(server, http):
    def ask(word):
        http.get(f"/{word}")
        http.get(f"/v1/rooms/{word}")
        http.get(f"/v1/games/{word}/board")
        http.post("/v1/ai/move", json={"game": word, word: 1})
        http.post("/rpc", json=call(word))
        return len(samples(server))

    assert ask("first") == ask("second")


def test_streams_and_store_errors(tmp_path):
    with Redis(tmp_path) as redis, serving(tmp_path, redis, replicas=1) as site:
        host, server = site.create(), site.servers[0]
        with host.follow(WebSocket), host.spectator().follow(Sse):
            assert [metric(server, "streams", role=role) for role in ("seat", "spectator")] == [
                1,
                1,
            ]
            assert metric(server, "websockets") == 1
        wait_until(lambda: metric(server, "streams") + metric(server, "websockets") == 0, "closing")
        assert metric(server, "store_errors_total") == 0
        redis.kill()
        assert host.get().status_code == 503
        assert metric(server, "store_errors_total") > 0
        assert "process_resident_memory_bytes" in httpx.get(f"{server.url}/metrics").text
