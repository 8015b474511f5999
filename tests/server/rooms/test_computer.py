import json
import time

import pytest

from tests.server.sites import connected, site_with
from tests.server.streams import WebSocket
from tools.processes import wait_until

COMPUTER = {"mode": "computer"}
# No search ends early on this board, so the computer thinks for its whole second.
SLOW = COMPUTER | {"level": "hard", "options": {"rows": 5, "cols": 5}}


def has_replied(room):
    return room["state"]["turn"] != 2


def test_the_computer_is_always_there_and_needs_no_invite(site):
    host = site.create(**COMPUTER)
    room = host.look()
    assert (host.invite, room["mode"], room["level"]) == (None, "computer", "medium")
    assert (room["status"], room["seats"][1]["taken"]) == ("playing", True)
    host.spectator().cannot("join", "bad_invite", 403, invite="")
    host.follow(WebSocket).close()
    assert connected(host.until(lambda room: not all(connected(room)))) == [False, True]


@pytest.mark.parametrize(
    "game",
    [{"options": {"rows": 3, "cols": 3}}, {"game": "morris", "options": {"board": "classic"}}],
)
def test_it_replies_by_itself_after_each_move_is_confirmed(site, game):
    host = site.create(**COMPUTER, **game)
    with host.elsewhere().follow(WebSocket) as stream:
        room = stream.room
        while room["status"] == "playing":
            before, move = room["state"]["moves"], room["state"]["legal"][0]
            confirmed = host.do("move", move=move, version=room["version"])
            assert confirmed["state"]["moves"] == [*before, move]
            stream.until(lambda room, version=confirmed["version"]: room["version"] >= version)
            room = stream.until(has_replied)
    assert room["state"]["result"]
    assert room["version"] == len(room["state"]["moves"])


def test_it_opens_when_the_host_sits_second_even_after_a_rematch(site):
    host = site.create(**COMPUTER, seat=2, level="easy")
    wait_until(lambda: json.loads(site.stored(host.id))["moves"], "a move that nobody asked for")
    room = host.elsewhere().do("rematch")
    assert (room["round"], room["level"], room["state"]["moves"]) == (2, "easy", [])
    assert len(host.until(lambda room: room["state"]["turn"] == 2)["state"]["moves"]) == 1


def test_undo_acts_at_once_and_takes_the_reply_back_too(site):
    host = site.create(**COMPUTER)
    host.cannot("undo", "nothing_to_undo")
    for _ in range(2):
        host.do("move", move="a1-b1")
        host.until(has_replied)
        room = host.elsewhere().do("undo")
        assert (room["state"]["moves"], room["request"]) == ([], None)


def test_the_level_changes_without_the_position(site):
    host = site.create(**COMPUTER)
    host.do("move", move="a1-b1")
    before = host.until(has_replied)
    room = host.elsewhere().do("level", level="easy")
    assert (room["level"], room["state"]) == ("easy", before["state"])
    assert (room["version"], room["seq"]) == (before["version"], before["seq"] + 1)
    site.create().cannot("level", "invalid_request", 422, level="easy")


def test_a_search_that_was_overtaken_is_never_played(site):
    paused, undone, resigned = (site.create(**SLOW) for _ in range(3))
    for host, action in [(paused, "pause"), (undone, "undo"), (resigned, "resign")]:
        host.do("move", move="a1-b1")
        host.cannot("move", "not_your_turn", move="a1-a2")
        host.elsewhere().do(action)
    time.sleep(1.3)
    moves = [host.look()["state"]["moves"] for host in (paused, undone, resigned)]
    assert moves == [["a1-b1"], [], ["a1-b1"]]
    paused.do("level", level="easy")
    paused.elsewhere().do("resume")
    assert paused.until(has_replied)["version"] == 2


@pytest.fixture(scope="module")
def replicas(tmp_path_factory):
    with site_with("redis", tmp_path_factory.mktemp("computer")) as site:
        yield site


def test_only_one_replica_searches(replicas):
    host = replicas.create(**SLOW)
    bystander = host.elsewhere()
    with bystander.follow(WebSocket) as stream:
        idle = [server.cpu_seconds for server in replicas.servers]
        host.do("move", move="a1-b1")
        bystander.look()
        stream.until(lambda room: room["version"] == 2)
    searched, waited = (s.cpu_seconds - t for s, t in zip(replicas.servers, idle, strict=True))
    assert waited < searched / 3


def test_an_owed_reply_survives_a_crash_and_is_played_once(replicas):
    asked, streamed = replicas.create(**SLOW), replicas.create(**SLOW)
    with streamed.elsewhere().follow(WebSocket) as stream:
        asked.do("move", move="a1-b1")
        streamed.do("move", move="a1-b1")
        asked.server.kill()
        assert asked.spectator().elsewhere().look()["version"] == 1
        stream.until(lambda room: room["version"] == 2)
        wait_until(lambda: json.loads(replicas.stored(asked.id))["version"] == 2, "the reply")
    asked.server.start()
    for host in (asked, streamed):
        room = host.look()
        assert (len(room["state"]["moves"]), room["state"]["turn"]) == (2, 1)
