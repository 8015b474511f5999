"""The pool, seen from outside a server that has one search thread."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bench.server.long_game import long_game
from kmcore import Dots, Morris
from tests.server.calls import call, ok, refused
from tests.server.searches import LONG, UNSOLVABLE, begin_searches, metric, until_searches
from tests.server.sites import serving
from tests.server.streams import open_socket
from tools.processes import Server, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pool"), ai_threads=1) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """A site on which one search leaves room for no other."""
    with serving(tmp_path_factory.mktemp("full"), ai_threads=1, ai_queue=0) as site:
        yield site


def post(server, path, body):
    return httpx.post(f"{server.url}{path}", json=body, timeout=30)


def test_a_brief_search_cuts_a_long_one_short_and_both_say_so(server):
    with begin_searches(server) as long:
        brief = ok(post(server, "/v1/ai/move", UNSOLVABLE | {"time_ms": 1500}))
        cut = json.load(long.getresponse())
    assert cut["degraded"]
    assert {brief["move"], cut["move"]} <= set(Dots(rows=5, cols=5).legal_moves)
    assert brief["depth"] > 0


def test_a_crowd_is_degraded_and_then_shed(server):
    batch = [call("ai.move", UNSOLVABLE | {"time_ms": 400}, id) for id in range(50)]
    shed_before, degraded_before = (
        metric(server, "searches_total", outcome=outcome) for outcome in ("shed", "degraded")
    )
    replies = ok(post(server, "/rpc", batch))
    answers = [reply["result"] for reply in replies if "result" in reply]
    refusals = [reply["error"]["data"] for reply in replies if "error" in reply]
    assert len(answers) >= 5
    assert all(answer["degraded"] for answer in answers)
    assert {(each["code"], each["retry_after"]) for each in refusals} == {("overloaded", 1)}
    assert metric(server, "searches_total", outcome="shed") == shed_before + len(refusals)
    assert metric(server, "searches_total", outcome="degraded") == degraded_before + len(answers)
    # A search that starts a tenth of its time late is degraded, even if only the machine is slow.
    assert not ok(post(server, "/v1/ai/move", UNSOLVABLE | {"time_ms": 5000}))["degraded"]


def test_a_search_that_was_hurried_for_a_while_is_degraded(server):
    game = Morris()
    for _ in range(30):
        game.push(game.best_move("medium", seed=1).move)
    review = {"game": "morris", "moves": game.moves, "time_ms": 3000}
    with (
        begin_searches(server, "/v1/ai/review", review) as connection,
        open_socket(server.port) as socket,
    ):
        socket.send(json.dumps(call("ai.move", LONG | {"time_ms": 3000})))
        until_searches(server, 2)
        socket.close()
        assert json.load(connection.getresponse())["degraded"]


def test_long_reviews_keep_no_brief_search_out(server):
    def ended():
        return sum(metric(server, "searches_total", outcome=each) for each in ("full", "degraded"))

    moves, before = long_game(6300), ended()
    review = {"game": "morris", "moves": moves}
    briefs = 0
    with ThreadPoolExecutor() as callers:
        reviews = [
            callers.submit(post, server, "/v1/ai/review", review | {"time_ms": time_ms})
            for time_ms in (1, 300, 10_000)
        ]
        while not all(each.done() for each in reviews):
            ok(post(server, "/v1/ai/move", UNSOLVABLE | {"time_ms": 150}))
            briefs += 1
    for each in reviews:
        assert [step["move"] for step in ok(each.result())["steps"]] == moves
    assert ended() == before + briefs + len(reviews)


def test_searches_that_reach_their_nodes_in_a_queue_are_whole(server):
    ask = {"game": "morris", "level": "hard", "time_ms": 10_000, "nodes": 20_000, "seed": 3}
    replies = ok(post(server, "/rpc", [call("ai.move", ask, id) for id in range(8)]))
    alone = ok(post(server, "/v1/ai/move", ask)) | {"time_ms": 0}
    assert [reply["result"] | {"time_ms": 0} for reply in replies] == [alone] * 8


@pytest.mark.parametrize("operation", ["move", "hint", "review"])
def test_a_search_without_room_is_refused(full, operation):
    (server,) = full.servers
    with begin_searches(server):
        level = {"level": "hard"} if operation == "move" else {}
        response = post(server, f"/v1/ai/{operation}", {"game": "morris"} | level)
    refused(response, 503, "overloaded")


def test_the_book_and_the_rules_need_no_room(full):
    (server,) = full.servers
    opening = {"game": "dots", "moves": "a1b1 c1d1 a3b3 c3d3 a5b5 c5d5 e1e2 e4e5"}
    with begin_searches(server):
        assert ok(post(server, "/v1/ai/move", opening | {"level": "hard"}))["proven"]
        assert all(step["proven"] for step in ok(post(server, "/v1/ai/hint", opening))["moves"])
        for level in ("easy", "medium"):
            assert not ok(post(server, "/v1/ai/move", UNSOLVABLE | {"level": level}))["degraded"]


def test_a_reply_that_is_shed_stays_owed_and_is_played_later(full):
    (server,) = full.servers
    with begin_searches(server):
        shed = metric(server, "searches_total", outcome="shed")
        host = full.create(mode="computer", seat=2, **UNSOLVABLE)
        wait_until(lambda: metric(server, "searches_total", outcome="shed") > shed + 1, "a retry")
        assert host.look()["version"] == 0
    assert len(host.until(lambda room: room["version"])["state"]["moves"]) == 1


@pytest.mark.parametrize(
    ("path", "body", "count"),
    [("/v1/ai/move", LONG, 1), ("/rpc", [call("ai.move", LONG)] * 2, 2)],
)
def test_hanging_up_cancels_searches_running_or_waiting(server, path, body, count):
    cancelled = metric(server, "searches_total", outcome="cancelled")
    with begin_searches(server, path, body, count):
        pass
    until_searches(server, 0)
    assert metric(server, "searches_total", outcome="cancelled") == cancelled + count
