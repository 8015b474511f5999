import json
import re

import httpx
import pytest

from bench.load.scenarios.timed_game import CLOCK
from tests.load.programs import BRISK, LOCUST, finish, started
from tools.processes import wait_until


def users(server, count, *more):
    only = ["-u", count, "-r", count, "--boards", "dots", *more, "MatchedGames"]
    return started(*LOCUST, "--host", server.url, "--headless", "-t", 60, *BRISK, *only)


def test_users_meet_and_play_timed_games_to_the_end(server, tmp_path):
    def has_ended():
        return re.search(r'reason="all_boxes"} [1-9]', httpx.get(f"{server.url}/metrics").text)

    with users(server, 2, "--json-file", tmp_path / "stats") as program:
        wait_until(has_ended, "a whole game", 60)
        program.terminate()
        status, output = finish(program)
    assert status == 0, output
    calls = {row["name"] for row in json.loads((tmp_path / "stats.json").read_text())}
    assert calls >= {"lobby.list waiting", "lobby.match", "room.move dots timed"}


@pytest.mark.full
def test_a_user_cancels_if_nobody_comes_and_resigns_if_the_opponent_leaves(server):
    def waiting():
        return [room["id"] for room in httpx.get(f"{server.url}/v1/lobby").json()["rooms"]]

    with users(server, 1) as program:
        wait_until(waiting, "a room", 60)
        [first] = waiting()
        wait_until(lambda: waiting() not in ([], [first]), "another room")
        assert httpx.get(f"{server.url}/v1/rooms/{first}").status_code == 404

        seat = httpx.post(f"{server.url}/v1/lobby/match", json={"game": "dots", "clock": CLOCK})
        room = f"{server.url}/v1/rooms/{seat.json()['room']['id']}"
        token = {"Authorization": f"Bearer {seat.json()['token']}"}
        with httpx.stream("GET", f"{room}/events", headers=token):
            pass
        wait_until(lambda: httpx.get(room).json()["status"] == "finished", "the game's end")
        result = httpx.get(room).json()["state"]["result"]
        assert result == {"winner": seat.json()["seat"], "reason": "resigned"}
        program.terminate()
        assert finish(program)[0] == 0
