"""A game that is only registered gets everything from the server, and disturbs no other game."""

import re

import httpx
import jsonschema_rs
import pytest

from tests.nim import nim_server
from tests.server.calls import call, ok, refused


@pytest.fixture(scope="module")
def nim(tmp_path_factory):
    server = nim_server(tmp_path_factory.mktemp("nim"))
    with server, httpx.Client(base_url=server.url, timeout=30) as client:
        yield client
        assert "Traceback" not in server.log


def act(http, seat, action, **fields):
    headers = {"Authorization": f"Bearer {seat['token']}"}
    return ok(http.post(f"/v1/rooms/{seat['room']['id']}/{action}", json=fields, headers=headers))


def computer_reply(http, room):
    while room["state"]["turn"] == 2:
        room = ok(http.get(f"/v1/rooms/{room['id']}", params={"after": room["seq"], "wait": 20}))
    return room


def test_it_is_listed_with_its_own_options(nim):
    games = {game["game"]: game["options"] for game in ok(nim.get("/v1/games"))["games"]}
    assert list(games) == ["dots", "morris", "nim"]
    assert [games[name]["properties"]["rows"]["maximum"] for name in ("dots", "nim")] == [7, 30]


def test_each_game_bounds_its_own_rows(nim):
    assert ok(nim.get("/v1/games/nim/board?rows=20")) == {"rows": 20}
    params = {"game": "nim", "rows": 7}
    assert ok(nim.post("/rpc", json=call("games.board", params)))["result"] == {"rows": 7}
    problem = refused(nim.get("/v1/games/nim/board?rows=2"), 422, "invalid_request")
    assert (problem["field"], problem["detail"]) == (
        "rows",
        "rows must be a whole number from 6 to 30",
    )


@pytest.mark.parametrize(
    "query", ["dots/board?rows=2", "dots/board?rows=20", "dots/board?rows=x", "morris/board?rows=2"]
)
def test_the_other_games_answer_as_they_do_without_it(nim, http, query):
    assert nim.get(f"/v1/games/{query}").json() == http.get(f"/v1/games/{query}").json()


@pytest.mark.parametrize(("game", "rows"), [("dots", 2), ("nim", 20)])
def test_the_schemas_describe_each_game_despite_equal_names(nim, game, rows):
    openapi = ok(nim.get("/openapi.json"))

    def fits(schema, value):
        return jsonschema_rs.is_valid(schema | {"components": openapi["components"]}, value)

    def body(part):
        return part["content"]["application/json"]["schema"]

    spec = {"game": game, "options": {"rows": rows}}
    for path in ("/v1/state", "/v1/ai/hint"):
        route = openapi["paths"][path]["post"]
        assert fits(body(route["requestBody"]), spec)
        assert not fits(body(route["requestBody"]), spec | {"options": {"rows": 31}})
        assert fits(body(route["responses"]["200"]), ok(nim.post(path, json=spec)))
    route = openapi["paths"]["/v1/games/{game}/board"]["get"]
    assert fits(body(route["responses"]["200"]), ok(nim.get(f"/v1/games/{game}/board")))
    [query] = [each["schema"] for each in route["parameters"] if each["name"] == "rows"]
    assert (fits(query, rows), fits(query, 31)) == (True, False)


def test_it_has_a_history_and_levels(nim):
    steps = ok(nim.post("/v1/history", json={"game": "nim", "moves": "1xRow 3xRow"}))["steps"]
    taken = [{"type": "take", "at": ["3xRow"]}]
    assert steps[1:] == [{"move": "3xRow", "player": 2, "turn": 2, "events": taken}]
    assert ok(nim.get("/v1/games/nim/levels?rows=20"))["level_strengths"]["hard"] == 20


def test_the_docs_page_has_it_and_no_dead_link(nim):
    page = nim.get("/docs").text
    links = set(re.findall(r'href="#([^"]+)"', page))
    assert "NimState" in links <= set(re.findall(r'id="([^"]+)"', page))


def test_two_people_play_undo_resign_and_keep_the_record(nim):
    host = ok(nim.post("/v1/rooms", json={"game": "nim", "require_presence": False}), 201)
    guest = ok(nim.post(f"/v1/rooms/{host['room']['id']}/join", json={"invite": host["invite"]}))
    for seat, move in [(host, "1xRow"), (guest, " 2XROW"), (host, "3xRow")]:
        state = act(nim, seat, "move", move=move)["state"]
    assert (state["left"], state["undo_to"], state["events"][0]["type"]) == (4, [2, 1], "take")
    state = act(nim, host, "accept", request_id=act(nim, guest, "undo")["request"]["id"])["state"]
    assert (state["moves"], state["turn"], state["left"]) == (["1xRow"], 2, 9)
    state = act(nim, guest, "resign")["state"]
    assert (state["result"], state["legal"]) == ({"winner": 1, "reason": "resigned"}, [])
    spec = {"game": "nim", "moves": state["moves"], "resigned": 2}
    record = ok(nim.post("/v1/record", json=spec))["record"]
    assert '[Game "nim"]\n[Rows "10"]\n[Result "1-0"]' in record
    assert ok(nim.post("/v1/state", json={"record": record}))["left"] == 9


def test_the_computer_plays_it_and_reviews_it(nim):
    plan = {"game": "nim", "options": {"rows": 8}, "mode": "computer", "level": "hard"}
    seat = ok(nim.post("/v1/rooms", json=plan), 201)
    assert computer_reply(nim, act(nim, seat, "move", move="2xRow"))["state"]["left"] == 4
    assert act(nim, seat, "undo")["state"]["left"] == 8
    for move in ("1xRow", "3xRow"):
        state = computer_reply(nim, act(nim, seat, "move", move=move))["state"]
    assert state["result"] == {"winner": 2, "reason": "last_row"}
    review = ok(nim.post("/v1/ai/review", json={"game": "nim", "moves": "1xRow 1xRow"}))
    assert [step["verdict"] for step in review["steps"]] == ["blunder", "best"]


def test_dots_still_plays_in_a_room(nim):
    plan = {"game": "dots", "options": {"rows": 2}, "mode": "computer"}
    seat = ok(nim.post("/v1/rooms", json=plan), 201)
    assert len(computer_reply(nim, act(nim, seat, "move", move="a1b1"))["state"]["edges"]) == 2
