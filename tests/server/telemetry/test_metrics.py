from importlib.metadata import version

import httpx

from tests.server.calls import call, ok
from tests.server.searches import metric, samples
from tests.server.sites import play, serving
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


def test_rooms_and_their_endings_are_counted_once_over_all_replicas(tmp_path):
    def total(name, **labels):
        return sum(metric(server, name, **labels) for server in site.servers)

    with Redis(tmp_path) as redis, serving(tmp_path, redis) as site:
        for _ in range(2):
            site.create(game="morris", mode="computer", key="k" * 22)
        host, guest = site.pair(options={"rows": 1, "cols": 1})
        with guest.follow(WebSocket):
            play(host, guest, ["a1-b1", "a1-a2", "a2-b2", "b1-b2"])
            guest.do("accept", request_id=host.do("rematch")["request"]["id"])
            for _ in range(2):
                host.do("resign", key="r" * 22)
        assert total("rooms_created_total", game="morris", mode="computer") == 1
        assert total("rooms_created_total", game="dots", mode="online") == 1
        reasons = [total("games_ended_total", reason=each) for each in ("all_boxes", "resigned")]
        assert reasons == [1, 1]


def test_latency_keeps_searches_and_long_polls_apart_from_instant_answers(server, http):
    def counts():
        kinds = [("ai.move", "instant"), ("ai.move", "search"), ("room.get", "instant")]
        kinds.append(("room.get", "poll"))
        return [metric(server, "latency_seconds_count", operation=a, kind=b) for a, b in kinds]

    id = ok(http.post("/v1/rooms", json={"game": "dots"}), 201)["room"]["id"]
    before, hard = counts(), {"level": "hard", "nodes": 100}
    batch = [call("ai.move", hard | {"game": game}) for game in ("dots", "morris", "dots")]
    batch += [call("room.get", {"id": id, "after": after, "wait": 0.01}) for after in (0, 9, 9, 9)]
    http.post("/rpc", json=batch)
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [2, 1, 3, 1]


def test_the_build_the_connections_and_the_loops_lag(server):
    assert metric(server, "build_info", version=version("kmcore")) == 1
    assert metric(server, "connections") >= 1
    wait_until(lambda: metric(server, "event_loop_lag_seconds_count"), "a sample")
