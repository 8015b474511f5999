import httpx
import pytest

from kmcore import GAMES
from tests.samples import read_lines
from tests.server.calls import ok, refused
from tests.server.searches import begin_searches, metric
from tools.processes import Server


def move(http, **fields):
    return ok(http.post("/v1/ai/move", json=fields))


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_between_two_levels(http, game):
    spec = {"game": game, "moves": []}
    while not (state := ok(http.post("/v1/state", json=spec)))["result"]:
        level = "easy" if state["turn"] == 1 else "hard"
        choice = move(http, **spec, level=level, nodes=5000, seed=1, time_ms=10_000)
        assert choice["move"] in state["legal"]
        spec["moves"].append(choice["move"])
    assert state["result"]["winner"] == 2


def test_the_default_level_does_not_search(http):
    choice = move(http, game="dots", level=None, time_ms=None)
    assert choice["pv"] == [choice["move"]]
    assert (choice["score"], choice["proven"], choice["degraded"]) == (None, False, False)


def test_hard_proves_a_late_position(http):
    row = next(row for row in read_lines("dots-exact.jsonl") if len(row["scores"]) == 16)
    choice = move(http, game="dots", moves=row["moves"], level="hard", time_ms=10_000)
    assert choice["proven"]
    assert choice["score"] == row["score"] == row["scores"][choice["move"]]


@pytest.mark.parametrize("game", GAMES)
def test_seed_and_nodes_give_the_same_answer(http, game):
    budget = {"level": "hard", "seed": 7, "nodes": 20_000, "time_ms": 10_000}
    first, second = (move(http, game=game, **budget) | {"time_ms": 0} for _ in range(2))
    assert first == second
    assert first["nodes"] <= 20_000


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_finished_game_has_no_move(http, level):
    spec = {"game": "dots", "position": "1" * 40, "level": level}
    refused(http.post("/v1/ai/move", json=spec), 409, "game_over")


@pytest.mark.parametrize(
    ("field", "value"),
    [("time_ms", 10_001), ("time_ms", 0), ("nodes", 0), ("seed", True), ("level", "expert")],
)
def test_a_bad_budget(http, field, value):
    response = http.post("/v1/ai/move", json={"game": "dots", field: value})
    assert refused(response, 422, "invalid_request")["field"] == field


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("top", [None, 1, 10**9])
def test_a_hint_ranks_as_many_steps_as_asked_for(http, game, top):
    legal = ok(http.post("/v1/state", json={"game": game}))["legal"]
    hint = ok(http.post("/v1/ai/hint", json={"game": game, "top": top, "nodes": 5000}))
    steps = [step["move"] for step in hint["moves"]]
    assert len(set(steps) & set(legal)) == len(steps) == min(top or 3, len(legal))
    of_game = {"dots": {"chains", "control"}, "morris": {"threats"}}[game]
    assert set(hint) == {"moves", "degraded", *of_game}


def test_a_hint_gives_exact_scores(http):
    row = next(row for row in read_lines("dots-exact.jsonl") if len(row["scores"]) == 16)
    ask = {"game": "dots", "moves": row["moves"], "top": 16, "time_ms": 10_000}
    hint = ok(http.post("/v1/ai/hint", json=ask))
    assert {step["move"]: step["score"] for step in hint["moves"]} == row["scores"]


def test_a_finished_game_has_no_hint(http):
    refused(http.post("/v1/ai/hint", json={"game": "dots", "position": "1" * 40}), 409, "game_over")


@pytest.mark.parametrize(
    ("game", "moves"),
    [("dots", []), ("dots", ["a1-b1", "a1-a2", "a2-b2"]), ("morris", ["Fa1", "Ub2"])],
)
def test_a_review_judges_every_step(http, game, moves):
    ask = {"game": game, "moves": moves, "nodes": 5000, "time_ms": 10_000}
    review = ok(http.post("/v1/ai/review", json=ask))
    assert [step["move"] for step in review["steps"]] == moves
    losses = [sum(step["loss"] for step in review["steps"][first::2]) for first in (0, 1)]
    assert (review["summary"]["total_loss"], review["degraded"]) == (losses, False)


def test_a_wrong_choice_is_told_the_right_ones(http):
    response = http.post("/v1/ai/move", json={"game": "dots", "level": "HARD"})
    assert response.json()["detail"] == "level must be one of: easy, medium, hard"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("strength", [1, 12, 15])
def test_a_strength_plays_as_in_the_library(http, game, strength):
    choice = move(http, game=game, strength=strength, seed=4, time_ms=10_000)
    own = GAMES[game]().best_move(strength=strength, seed=4)
    assert (choice["pv"], choice["chance"]) == (own.pv, own.chance)


@pytest.mark.parametrize("path", ["/v1/ai/move", "/v1/rooms"])
@pytest.mark.parametrize(
    "fields", [{"strength": 0}, {"strength": 21}, {"strength": 5, "level": "medium"}]
)
def test_a_bad_strength_is_refused(http, path, fields):
    response = http.post(path, json={"game": "dots", **fields})
    refused(response, 422, "invalid_request")
    assert response.json()["field"] == "strength"


def test_a_quick_strength_does_not_wait_for_a_search_thread(tmp_path):
    with Server(tmp_path, ai_threads=1) as server, begin_searches(server):
        for game in GAMES:
            ok(httpx.post(f"{server.url}/v1/ai/move", json={"game": game, "strength": 12}))
        assert metric(server, "searches_total") == 0


def test_the_list_of_games_places_the_levels_on_the_ladder(http):
    for info in ok(http.get("/v1/games"))["games"]:
        assert info["level_strengths"] == GAMES[info["game"]]().level_strengths
