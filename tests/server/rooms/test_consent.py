import time

import pytest

from tests.server.calls import refused
from tests.server.rooms.test_play import BEFORE_MILL, BOX, CLASSIC, ONE_BOX
from tests.server.sites import clocks, play


def ask(person, kind):
    return {"request_id": person.do(kind)["request"]["id"]}


@pytest.mark.parametrize("action", ["rematch", "undo"])
def test_a_seat_only_asks_and_only_the_other_accepts(site, action):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    request = ask(host, action)
    room = guest.look()
    assert room["request"] == {"id": request["request_id"], "kind": action, "by": 1}
    assert room["state"]["moves"] == ["a1-b1"]
    host.cannot("accept", "no_request", **request)
    guest.cannot("accept", "no_request", request_id="another")
    room = guest.do("accept", **request)
    assert (room["state"]["moves"], room["request"]) == ([], None)
    guest.cannot("accept", "no_request", **request)


@pytest.mark.parametrize("decliner", [0, 1])
def test_either_seat_declines(site, decliner):
    pair = site.pair()
    request = ask(pair[0], "rematch")
    room = pair[decliner].do("decline", **request)
    assert (room["request"], room["round"]) == (None, 1)
    pair[1].cannot("decline", "no_request", **request)


def test_a_move_cancels_a_request_whose_id_then_stays_dead(site):
    host, guest = site.pair()
    old = ask(guest, "rematch")
    assert host.do("move", move="a1-b1")["request"] is None
    assert ask(guest, "rematch") != old
    host.cannot("accept", "no_request", **old)


def test_one_request_is_open_at_a_time(site):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    host.do("rematch")
    for person, action in [(host, "rematch"), (host, "undo"), (guest, "rematch")]:
        person.cannot(action, "request_pending")


def test_a_seat_may_not_ask_for_the_same_thing_again_until_a_move(site):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    guest.do("decline", **ask(host, "undo"))
    response = host.elsewhere().post("undo")
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["retry-after"]) <= 10
    guest.do("decline", **ask(host, "rematch"))
    host.do("decline", **ask(guest, "rematch"))
    guest.do("move", move="a1-a2")
    assert host.do("undo")["request"]


@pytest.mark.full
def test_or_until_ten_seconds_have_passed(site):
    host, guest = site.pair()
    guest.do("decline", **ask(host, "rematch"))
    time.sleep(host.cannot("rematch", "rate_limited", 429)["retry_after"])
    assert host.elsewhere().do("rematch")["request"]


def test_a_host_who_is_alone_resets_the_room_at_once(site):
    host = site.create()
    room = host.elsewhere().do("rematch")
    assert (room["round"], room["version"], room["request"]) == (2, 1, None)
    assert host.spectator().do("join", invite=host.invite)["seat"] == 2


def test_a_rematch_keeps_the_seats_ends_a_pause_and_gold_starts(site):
    host, guest = site.pair(seat=2, **ONE_BOX)
    guest.do("move", move="a1-b1")
    time.sleep(0.01)
    host.do("pause")
    room = host.do("accept", **ask(guest, "rematch"))
    assert (room["status"], room["round"], room["you"], clocks(room)[1]) == ("playing", 2, 2, 0)
    assert (room["state"]["turn"], room["state"]["options"]) == (1, ONE_BOX["options"])
    guest.do("move", move="a1-b1")


@pytest.mark.parametrize(
    ("room", "moves", "asker", "left"),
    [
        ({}, BOX[:3], 1, 2),
        ({}, BOX[:3], 2, 1),
        ({}, [*BOX, "d4-e4"], 2, 4),  # one edge of a longer turn
        ({}, [*BOX, "d4-e4"], 1, 2),
        (ONE_BOX, BOX, 2, 3),  # from a finished game
        (CLASSIC, [*BEFORE_MILL, "a7"], 1, 4),
        (CLASSIC, [*BEFORE_MILL, "a7", "xb2", "g1"], 1, 4),  # a capture goes with its placement
    ],
)
def test_undo_goes_back_to_before_the_askers_last_move(site, room, moves, asker, left):
    pair = site.pair(**room)
    play(*pair, moves)
    undone = pair[2 - asker].do("accept", **ask(pair[asker - 1], "undo"))
    assert (undone["state"]["moves"], undone["state"]["turn"]) == (moves[:left], asker)
    assert play(*pair, moves[left:])["state"]["moves"] == moves


def test_a_seat_that_has_not_moved_has_nothing_to_undo(site):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    guest.cannot("undo", "nothing_to_undo")
