"""Moves, versions, pause and resignation."""

import json
import time
from datetime import datetime, timedelta

import pytest

from tests.samples import read_lines
from tests.server.calls import ok, refused
from tests.server.sites import clocks, play, timeless
from tests.server.streams import Sse

ONE_BOX = {"options": {"rows": 1, "cols": 1}}
BOX = ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]
CLASSIC = {"game": "morris", "options": {"board": "classic"}}
BEFORE_MILL = ["a1", "b2", "a4", "b4"]


def test_a_new_room(site):
    seat = ok(site.post_room(), 201)
    room = seat["room"]
    now, expiry = (datetime.fromisoformat(room.pop(name)) for name in ("now", "expires_at"))
    assert timedelta(days=7, seconds=-5) < expiry - now <= timedelta(days=7)
    assert now.utcoffset() == timedelta(0)
    assert room == {
        "id": room["id"],
        "version": 0,
        "seq": 0,
        "round": 1,
        "mode": "online",
        "level": None,
        "strength": None,
        "require_presence": True,
        "status": "waiting",
        "you": 1,
        "seats": [
            {"taken": True, "connected": True, "thinking_ms": 0, "name": None, "clock_ms": None},
            {"taken": False, "connected": False, "thinking_ms": 0, "name": None, "clock_ms": None},
        ],
        "request": None,
        "clock": None,
        "public": False,
        "metadata": None,
        "series": [0, 0, 0],
        "claim_at": None,
        "state": ok(site.http.post(f"{site.servers[0].url}/v1/state", json={"game": "dots"})),
    }


@pytest.mark.parametrize(
    ("field", "value"), [("game", "go"), ("seat", 3), ("mode", "solo"), ("key", "short")]
)
def test_a_bad_room(site, field, value):
    assert refused(site.post_room(**{field: value}), 422, "invalid_request")["field"] == field


def test_a_whole_cube_game(site):
    games = [game for game in read_lines("morris-games.jsonl") if not game.get("position")]
    ended = [game for game in games if game["result"] and game["options"]["board"] == "cube"]
    game = min(ended, key=lambda game: len(game["moves"]))
    room = play(*site.pair(game="morris", options=game["options"]), game["moves"])
    assert (room["status"], room["state"]["result"]) == ("finished", game["result"])
    assert room["version"] == len(game["moves"])


def test_a_move_is_stored_before_anyone_is_told(site):
    host, guest = site.pair()
    with guest.follow(Sse) as stream:
        host.do("move", move="B1A1")
        stream.until(lambda room: room["version"] == 1)
        assert json.loads(site.stored(host.id))["moves"] == "a1-b1"


def test_version_rises_with_the_game_and_seq_with_any_change(site):
    host, guest = site.pair()
    room = host.look()
    assert (room["version"], room["seq"]) == (0, 1)
    for person, action, version_rises, seq_rises in [
        (host, "move", 1, 1),
        (guest, "pause", 0, 1),
        (host, "pause", 0, 0),
        (host, "resume", 0, 1),
        (guest, "resume", 0, 0),
        (host, "undo", 0, 1),
        (guest, "accept", 1, 1),
        (guest, "resign", 1, 1),
        (host, "rematch", 0, 1),
        (guest, "decline", 0, 1),
        (guest, "rematch", 0, 1),
        (host, "accept", 1, 1),
    ]:
        fields = {"move": "a1-b1"} if action == "move" else {}
        if action in ("accept", "decline"):
            fields = {"request_id": room["request"]["id"]}
        before, room = room, person.do(action, **fields)
        rises = room["version"] - before["version"], room["seq"] - before["seq"]
        assert rises == (version_rises, seq_rises), action
    assert room["round"] == 2


@pytest.mark.parametrize("action", ["move", "undo", "rematch", "pause", "resume", "resign"])
def test_an_old_version_is_refused_before_anything_else(site, action):
    host, guest = site.pair()
    host.do("move", move="a1-b1", version=0)
    before = host.do("pause", version=1)
    fields = {"move": "nonsense"} if action == "move" else {}
    host.elsewhere().cannot(action, "stale_version", version=0, **fields)
    assert timeless(guest.look()) == timeless(before)


def test_joined_captures_apply_whole_or_not_at_all(site):
    host, guest = site.pair(**CLASSIC)
    before = play(host, guest, BEFORE_MILL)
    assert host.cannot("move", "illegal_move", 422, move="a7xg7")["step"] == 6
    host.cannot("move", "illegal_move", 422, move="a7xb2xb4")
    host.cannot("move", "invalid_move", 422, move="a7 b6")
    assert timeless(host.look()) == timeless(before)
    room = host.do("move", move="a7xb2")
    assert (room["state"]["moves"][4:], room["version"]) == (["a7", "xb2"], 5)


def test_a_waiting_room_refuses_play(site):
    host = site.create()
    host.cannot("move", "waiting", move="a1-b1")
    for action in ("undo", "pause", "resign"):
        host.cannot(action, "waiting")
    assert host.do("resume")["status"] == "waiting"


def test_a_finished_game_refuses_play(site):
    host, guest = site.pair(**ONE_BOX)
    assert play(host, guest, BOX)["status"] == "finished"
    host.cannot("move", "game_over", move="a1-b1")
    host.cannot("pause", "game_over")
    host.cannot("resign", "game_over")


def test_a_pause_blocks_moves_and_undo_until_either_seat_resumes(site):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    request = host.do("undo")["request"]
    assert host.do("pause")["status"] == "paused"
    host.cannot("move", "paused", move="a1-a2")
    guest.cannot("move", "paused", move="a1-a2")
    guest.cannot("undo", "paused")
    guest.cannot("accept", "paused", request_id=request["id"])
    assert guest.do("resume")["status"] == "playing"
    guest.do("move", move="a1-a2")


def test_resigning_ends_the_game_its_pause_and_any_request(site):
    host, guest = site.pair(**CLASSIC)
    assert play(host, guest, [*BEFORE_MILL, "a7"])["state"]["captures_owed"] == 1
    guest.do("rematch")
    guest.do("pause")
    room = host.do("resign")
    assert (room["status"], room["request"]) == ("finished", None)
    state = guest.look()["state"]
    assert state["result"] == {"winner": 2, "reason": "resigned"}
    assert (state["turn"], state["legal"], state["captures_owed"]) == (None, [], 0)
    guest.cannot("undo", "game_over")


def test_only_the_clock_of_the_player_to_move_runs(site):
    def running(person):
        before = person.look()
        time.sleep(0.03)
        after = person.elsewhere().look()
        assert after["seq"] == before["seq"]
        return [late - early >= 25 or late - early for early, late in both(before, after)]

    def both(*rooms):
        return zip(*map(clocks, rooms), strict=True)

    assert running(site.create()) == [0, 0]
    host, guest = site.pair()
    assert running(host) == [True, 0]
    host.do("move", move="a1-b1")
    assert running(host) == [0, True]
    guest.do("pause")
    assert running(host) == [0, 0]
    guest.do("resume")
    assert running(host) == [0, True]
    guest.do("resign")
    assert running(host) == [0, 0]
