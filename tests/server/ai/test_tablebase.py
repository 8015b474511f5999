"""Real servers with KM_TABLEBASE."""

import httpx

from kmclient import Client, Spec
from tests.engine.morris.positions import position
from tests.engine.morris.tablebase.samples import damage_every_frame, random_games, step_values
from tests.server.calls import ok
from tests.server.searches import metric
from tests.server.sites import serving
from tools.processes import Server, wait_until

CLASSIC = {"game": "morris", "options": {"board": "classic"}}
DRAWN = CLASSIC | {"position": position("classic", "a1 d2 f4 c5", "b4 e5 g7 d3")}


def move(server, spec):
    return ok(httpx.post(f"{server.url}/v1/ai/move", json=spec | {"level": "hard", "nodes": 1}))


def test_moves_hints_and_reviews_carry_the_outcome(tables, tablebase, tmp_path):
    [game] = random_games(tablebase, 1, value=1, plies=11)
    values = step_values(tablebase, game)
    worst = min(values, key=values.get)
    spec = Spec("morris", {"board": "classic"}, game.position)
    with (
        Server(tmp_path, tablebase=tables, tablebase_cache_mb=1) as server,
        Client(server.url) as client,
    ):
        choice = client.best_move(spec, level="hard", nodes=1)
        hint = client.hint(spec, top=100, nodes=1)
        review = client.review(Spec("morris", spec.options, spec.position, [worst]), nodes=1)
    assert (choice.outcome, values[choice.move]) == ("win", 1)
    assert (hint.moves[0].outcome, hint.moves[-1].outcome) == ("win", "loss")
    assert [(step.outcome, step.verdict) for step in review.steps] == [("loss", "blunder")]


def test_a_folder_that_is_not_whole_gives_a_warning_and_search_alone(spare_tables, tmp_path):
    (spare_tables / "0-0-3.table").unlink()
    with Server(tmp_path, tablebase=spare_tables) as server:
        assert move(server, DRAWN)["outcome"] is None
        assert metric(server, "tablebase_pieces") == 0
        assert "0-0-3.table can't be opened" in the_warning(server)


def test_the_computer_in_a_room_meets_damage_and_plays_on(spare_tables, tmp_path):
    damage_every_frame(spare_tables / "0-0-4.table")
    with serving(tmp_path, tablebase=spare_tables) as site:
        [server], start = site.servers, position("classic", "a1 a4 d7 c5", "b4 e5 g4")
        assert metric(server, "tablebase_pieces") == 4
        host = site.create(**CLASSIC, position=start, mode="computer", level="hard", seat=2)
        assert host.until(lambda room: room["state"]["result"])["state"]["result"]["winner"] == 1
        assert metric(server, "tablebase_pieces") == 0
        assert move(server, DRAWN)["outcome"] is None
        assert "0-0-4.table is damaged" in the_warning(server)


def the_warning(server):
    wait_until(lambda: '"ai.move"' in server.log, "the log")
    [warning] = [line for line in server.log.splitlines() if '"warning"' in line]
    return warning
