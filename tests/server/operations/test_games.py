import base64
import json

import jsonschema_rs
import pytest

from kmcore import GAMES, new_game
from tests.engine.record.files import TWO_GAMES
from tests.record_files import DAMAGED, READABLE
from tests.samples import DATA, read_lines
from tests.server.calls import call, ok, refused

BOX = ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]
ONE_BOX = {"game": "dots", "options": {"rows": 1, "cols": 1}}


def state(http, **spec):
    return ok(http.post("/v1/state", json=spec))


def test_the_list_has_each_game_with_a_schema_of_its_options(http):
    games = {game["game"]: game for game in ok(http.get("/v1/games"))["games"]}
    assert list(games) == list(GAMES)
    assert ok(http.get("/v1/games"))["needs_api_key"] is False
    assert games["dots"]["levels"] == ["easy", "medium", "hard"]
    assert jsonschema_rs.is_valid(games["dots"]["options"], {"rows": 7, "opening": "swedish"})
    assert not jsonschema_rs.is_valid(games["dots"]["options"], {"rows": 8})


def test_a_board_takes_its_options_from_the_query(http):
    board = ok(http.get("/v1/games/dots/board?rows=1&cols=1"))
    assert board["dots"] == {"a1": [0, 0], "a2": [0, 1], "b1": [1, 0], "b2": [1, 1]}
    assert sorted(board["edges"]) == sorted(board["boxes"]["a1"]) == sorted(BOX)
    for params in (ONE_BOX, {"game": "dots", "rows": 1, "cols": 1}):
        assert ok(http.post("/rpc", json=call("games.board", params)))["result"] == board


def test_the_cube(http):
    cube = json.loads((DATA / "cube-board.json").read_text())
    assert ok(http.get("/v1/games/morris/board")) == cube
    classic = ok(http.get("/v1/games/morris/board?board=classic&protect_mills=false"))
    assert len(classic["nodes"]) == 24


@pytest.mark.parametrize("query", ["rows=8", "rows=x", "depth=1", "rows=1&rows=2", "game=dots"])
def test_a_bad_query(http, query):
    problem = refused(http.get(f"/v1/games/dots/board?{query}"), 422, "invalid_request")
    assert problem["field"] == query.partition("=")[0]


def test_the_board_of_an_unknown_game(http):
    assert "dots" in refused(http.get("/v1/games/chess/board"), 404, "not_found")["detail"]


def test_the_levels_of_a_board(http):
    def levels(path):
        return ok(http.get(f"/v1/games/{path}"))["level_strengths"]

    large = levels("dots/levels?rows=7&cols=7")
    assert large == new_game("dots", {"rows": 7, "cols": 7}).level_strengths
    assert levels("morris/levels?board=classic") != levels("morris/levels")
    by_rpc = ok(
        http.post("/rpc", json=call("games.levels", {"game": "dots", "rows": 7, "cols": 7}))
    )
    assert (by_rpc["result"]["level_strengths"], large["hard"]) == (large, 20)
    refused(http.get("/v1/games/dots/levels?rows=8"), 422, "invalid_request")
    refused(http.get("/v1/games/chess/levels"), 404, "not_found")


@pytest.mark.parametrize(
    ("spec", "turns"),
    [
        ({"game": "dots"}, []),
        ({"game": "dots", "moves": [*BOX, "c1-c2", "d1-d2"]}, [1, 2, 3, 4, 4, 5]),
        (ONE_BOX | {"position": "1101 . 2", "moves": "a1-a2"}, [1]),
        ({"game": "morris", "moves": "Fb2 Bb2 Fb4 Bb4 Fb6xBb2 Bd2"}, [1, 2, 3, 4, 5, 5, 6]),
    ],
)
def test_a_history_agrees_with_the_state_at_each_step(http, spec, turns):
    steps, moves = ok(http.post("/v1/history", json=spec))["steps"], state(http, **spec)["moves"]
    states = [state(http, **spec | {"moves": moves[:count]}) for count in range(len(moves) + 1)]
    assert steps == [
        {"move": move, "player": before["turn"], "turn": turn, "events": after["events"]}
        for move, turn, before, after in zip(moves, turns, states[:-1], states[1:], strict=True)
    ]


def test_a_finished_state(http):
    assert state(http, **ONE_BOX, moves="1. A1B1 a2-a1, a2-b2; b1-b2") == {
        **ONE_BOX,
        "start": None,
        "moves": BOX,
        "position": "1111 2 2",
        "turn": None,
        "legal": [],
        "events": [{"type": "box", "at": ["a1"]}],
        "result": {"winner": 2, "reason": "all_boxes"},
        "edges": {"a1-b1": 1, "a1-a2": 2, "a2-b2": 1, "b1-b2": 2},
        "boxes": {"a1": 2},
        "scores": [0, 1],
        "undo_to": [2, 3],
        "tags": {},
    }


def test_a_morris_game(http):
    game = next(game for game in read_lines("morris-games.jsonl") if game["result"])
    spec = {name: game.get(name) for name in ("options", "position", "moves")}
    assert state(http, game="morris", **spec)["result"] == game["result"]


def test_null_means_absent(http):
    nulls = dict.fromkeys(["position", "moves", "record"])
    assert state(http, game="dots", options={"rows": None}, **nulls) == state(http, game="dots")


def test_a_record_reads_back(http):
    spec = {"game": "dots", "options": {"rows": 2}, "moves": BOX}
    record = ok(http.post("/v1/record", json=spec | {"resigned": 1}))["record"]
    assert '[Termination "resigned"]' in record
    assert state(http, record=record) == state(http, **spec)


def decode(http, content):
    return http.post("/v1/record/decode", json={"file": base64.b64encode(content).decode()})


def test_a_record_file_is_decoded(http):
    for content, text in READABLE:
        assert ok(decode(http, content)) == {"record": text}


def test_a_file_that_cannot_be_decoded(http):
    for content in DAMAGED:
        problem = refused(decode(http, content), 422, "invalid_request")
        assert (problem["field"], "damaged" in problem["detail"]) == ("file", True)
    for file in ("a1-b1", "\u00e9", 7):
        response = http.post("/v1/record/decode", json={"file": file})
        assert refused(response, 422, "invalid_request")["field"] == "file"


def test_fields_beside_a_record_fill_in_for_its_tags(http):
    assert state(http, record="a1-b1", **ONE_BOX)["position"] == "0100 . 2"


@pytest.mark.parametrize(
    ("spec", "code", "fault"),
    [
        ({"game": None}, "invalid_request", {"field": "game"}),
        ({"game": "chess"}, "invalid_request", {"field": "game"}),
        ({"colour": None}, "invalid_request", {"field": "colour"}),
        ({"options": {"rows": 9}}, "invalid_request", {"field": "options.rows"}),
        ({"options": {"rows": "2"}}, "invalid_request", {"field": "options.rows"}),
        ({"moves": ["a1-b1", 7]}, "invalid_request", {"field": "moves"}),
        ({"record": "", "moves": []}, "invalid_request", {"field": "moves"}),
        ({"record": '[Format "2"]'}, "invalid_request", {"field": "record"}),
        ({"record": '[Position "01"]'}, "invalid_position", {"field": "record"}),
        ({"position": "01"}, "invalid_position", {"field": "position"}),
        ({"moves": ["a1-b1", "a1-c1"]}, "invalid_move", {"step": 2}),
        ({"moves": ["a1-b1", "b1-a1"]}, "illegal_move", {"step": 2}),
        (ONE_BOX | {"moves": [*BOX, "a1-b1"]}, "illegal_move", {"step": 5}),
    ],
)
def test_a_refusal_names_the_fault(http, spec, code, fault):
    problem = refused(http.post("/v1/state", json={"game": "dots"} | spec), 422, code)
    assert {name: problem[name] for name in ("field", "step") if name in problem} == fault


@pytest.mark.parametrize("body", ["", "[]", "null", "7"])
def test_a_body_without_fields(http, body):
    refused(http.post("/v1/state", content=body), 422, "invalid_request")


def test_a_post_takes_no_query(http):
    response = http.post("/v1/state?moves=a1-b1", json={"game": "dots"})
    assert refused(response, 422, "invalid_request")["field"] == "moves"


@pytest.mark.parametrize(
    ("path", "body", "detail", "cause"),
    [
        (
            "ai/move",
            {"time_ms": 0},
            "time_ms must be a whole number from 1 to 10000",
            "out_of_range",
        ),
        ("ai/move", {"nodes": 0}, "nodes must be a whole number of 1 or more", "too_small"),
        ("ai/move", {"seed": "x"}, "seed must be a whole number", "wrong_type"),
        ("state", {"moves": 3}, "moves must be a list or text", "wrong_type"),
        ("state", {"moves": ["a1-b1", 3]}, "moves[1] must be text", "wrong_type"),
        ("state", {"tags": {"Event": 3}}, "tags[...] must be text", "wrong_type"),
        ("rooms", {"key": "x"}, "key must have at least 22 characters", "too_short"),
        ("rooms", {"name": "x" * 31}, "name may have at most 30 characters", "too_long"),
        ("rooms", {"clock": {}}, "clock.initial_s is required", "missing_field"),
        ("rooms", {"clock": {"initial_s": 0}}, "clock.initial_s must be a whole", "out_of_range"),
        ("rooms", {"clock": {"x` - at `$.mode": 1}}, "unknown field 'clock.x`", "unknown_field"),
        ("rooms", {"seat": 3}, "seat must be one of: 1, 2, random", "not_a_choice"),
    ],
)
def test_a_bad_field_is_told_what_it_should_be(http, path, body, detail, cause):
    problem = refused(
        http.post(f"/v1/{path}", json={"game": "dots", **body}), 422, "invalid_request"
    )
    assert (problem["detail"][: len(detail)], problem["cause"]) == (detail, cause)
    assert problem["field"] == next(iter(body))


def test_one_game_of_a_file_is_picked_and_keeps_its_tags_through_states(http):
    spec = {"game": "morris", "options": {"board": "classic"}}
    problem = refused(
        http.post("/v1/state", json=spec | {"record": TWO_GAMES}), 422, "invalid_request"
    )
    assert (problem["cause"], problem["values"]) == ("several_games", {"count": 2})
    state = ok(http.post("/v1/state", json=spec | {"record": TWO_GAMES, "record_number": 2}))
    spec |= {"moves": state["moves"], "tags": state["tags"]}
    assert '[Event "two"]\n\n1. g7\n' in ok(http.post("/v1/record", json=spec))["record"]
    refused(
        http.post("/v1/record", json=spec | {"tags": {"Board": "cube"}}), 422, "invalid_request"
    )
