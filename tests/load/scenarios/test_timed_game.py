from contextlib import closing

import pytest

from bench.load.client.http import HttpClient
from bench.load.outcomes import FailedError
from bench.load.scenarios.positions import BOARDS
from bench.load.scenarios.timed_game import CLOCK, TimedGame
from bench.load.scenarios.validation import check_lobby, check_match
from tools.processes import Server

DOTS = BOARDS["dots"]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """What a server answers as two users meet and make a step each, and the first resigns."""
    folder = tmp_path_factory.mktemp("timed")
    with Server(folder) as server, closing(HttpClient(server.url, 30)) as client:
        wish = {"game": "dots", "clock": CLOCK}
        seats = [client.post("/v1/lobby/match", wish | {"name": name}) for name in "ab"]
        first, second = (each["token"] for each in sorted(seats, key=lambda s: s["seat"]))
        path = f"/v1/rooms/{seats[0]['room']['id']}"
        client.post(f"{path}/move", {"move": "a1-b1"}, first)
        return {
            "match": seats[0],
            "playing": client.post(f"{path}/move", {"move": "b1-c1"}, second),
            "lobby": client.get("/v1/lobby?status=playing"),
            "resigned": client.post(f"{path}/resign", {}, first),
        }


def with_state(room, **changes):
    return room | {"state": room["state"] | changes}


def with_clock(room, gain_ms):
    first, second = room["seats"]
    return room | {"seats": [first, second | {"clock_ms": second["clock_ms"] + gain_ms}]}


def ended(room, winner, reason):
    return with_state(room, turn=None, result={"winner": winner, "reason": reason})


def test_a_game_is_followed_to_its_one_result(real):
    timed = TimedGame(DOTS, 1)
    timed.follow(real["playing"], "a1-b1")
    assert (timed.game.moves, timed.result) == (["a1-b1", "b1-c1"], None)
    timed.follow(real["resigned"])
    assert timed.result.winner == 2
    with pytest.raises(FailedError, match="result does not follow"):
        timed.follow(ended(real["resigned"], 1, "resigned"))


@pytest.mark.parametrize(
    ("falsify", "error"),
    [
        (lambda room: with_state(room, moves=[]), "lost or changed"),
        (lambda room: with_state(room, moves=["a1-b1", "b1-c1", "c1-d1"]), "nobody made"),
        (lambda room: with_state(room, turn=2), "position does not follow"),
        (lambda room: ended(room, 2, "timeout"), "result does not follow"),
        (lambda room: ended(room, None, "aborted"), "result does not follow"),
        (lambda room: ended(room, 1, "all_boxes"), "result does not follow"),
        (lambda room: room | {"series": [0, 1, 0]}, "series does not follow"),
        (lambda room: with_clock(room, 7000), "gained or lost time"),
        (lambda room: with_clock(room, -1), "gained or lost time"),
    ],
)
def test_a_wrong_room_fails(real, falsify, error):
    with pytest.raises(FailedError, match=error):
        TimedGame(DOTS, 1).follow(falsify(real["playing"]), "a1-b1")


def test_a_wrong_match_fails(real):
    check_match(DOTS, CLOCK, "a", real["match"])
    for asked in [(BOARDS["cube"], CLOCK, "a"), (DOTS, CLOCK | {"increment_s": 0}, "a")]:
        with pytest.raises(FailedError, match="another kind"):
            check_match(*asked, real["match"])
    with pytest.raises(FailedError, match="somebody else's seat"):
        check_match(DOTS, CLOCK, "b", real["match"])


def test_a_wrong_lobby_fails(real):
    [room] = real["lobby"]["rooms"]
    check_lobby("playing", 1, {"rooms": [room]})
    for status, limit, rooms in [
        ("playing", 0, [room]),
        ("playing", 2, [room, room]),
        ("waiting", 1, [room]),
        ("waiting", 1, [room | {"status": "waiting"}]),
        ("playing", 1, [room | {"clock": None}]),
    ]:
        with pytest.raises(FailedError, match="the lobby"):
            check_lobby(status, limit, {"rooms": rooms})
