"""What a match adds to `room.create`: names, metadata, a random seat and a start."""

import json
import random

import pytest

from bench.server.client import new_key
from kmcore import new_game, read_record
from tests.server.calls import ok, refused
from tests.server.matches import (
    CLOCK,
    TO_A_SECOND_STEP,
    agree,
    get_record,
    post_match,
    step,
    url_of,
)
from tests.server.sites import Person


def names(room):
    return [seat["name"] for seat in room["seats"]]


def padded(size):
    return {"é": "x" * (size - len('{"é":""}'.encode()))}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("clock", {"initial_s": bad}) for bad in (0, 604_801, 1.5, "60", True, None)),
        *(("clock", {"initial_s": 1, "increment_s": bad}) for bad in (-1, 86_401)),
        *(("clock", bad) for bad in ({}, 60, {"initial_s": 1, "delay_s": 1})),
        *(("metadata", bad) for bad in ([], "text", padded(1025), {"id": [2**64]})),
        *(("seat", bad) for bad in (0, "1", "Random", True)),
        ("public", "yes"),
    ],
)
def test_a_bad_value_is_refused_by_name(site, field, value):
    assert refused(site.post_room(**{field: value}), 422, "invalid_request")["field"] == field


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({"initial_s": 1}, (1, 0)),
        ({"initial_s": 1, "increment_s": None}, (1, 0)),
        ({"initial_s": 604_800, "increment_s": 86_400}, (604_800, 86_400)),
    ],
)
def test_the_bounds_of_a_clock(site, given, kept):
    assert tuple(site.create(clock=given).look()["clock"].values()) == kept


def test_a_public_room_needs_a_clock_and_no_invite(site):
    assert refused(site.post_room(public=True), 422, "invalid_request")["field"] == "clock"
    private = site.create(clock=CLOCK).spectator()
    assert private.cannot("join", "invalid_request", 422)["field"] == "invite"
    anyone = site.create(public=True, clock=CLOCK).spectator().elsewhere()
    anyone.cannot("join", "bad_invite", 403, invite="wrong")
    seat = anyone.do("join")
    assert (seat["seat"], seat["room"]["public"], seat["room"]["status"]) == (2, True, "playing")
    anyone.cannot("join", "room_full")


@pytest.mark.parametrize(
    "name",
    [
        "😀" * 30,
        "क्\u200dष",
        "<b>名前</b>",
        '"] [Game "morris"] {\\',
        "; 1. a1 } %",
        "unknown_fields",
    ],
)
def test_a_name_comes_back_as_it_was_sent_and_stays_text_in_a_record(site, name):
    host = site.create(name=name, moves="a1-b1")
    assert names(host.spectator().elsewhere().do("join", invite=host.invite)["room"]) == [
        name,
        None,
    ]
    record = ok(get_record(host))["record"]
    assert f"[Player1 {json.dumps(name, ensure_ascii=False)}]" in record.splitlines()
    game = read_record(record)
    assert (game.name, game.moves) == ("dots", ["a1-b1"])


@pytest.mark.parametrize(
    "name",
    ["x" * 31, "", " \u00a0", "\u200b", 7, *(f"a{bad}b" for bad in "\0\n\x1b\x7f\x85\u2028\u202e")],
)
def test_a_bad_name_is_refused_wherever_it_is_given(site, wish, name):
    host = site.create()
    for response in (
        site.post_room(name=name),
        host.spectator().post("join", invite=host.invite, name=name),
        host.post("join", name=name),
        post_match(site, wish, name=name),
    ):
        problem = refused(response, 422, "invalid_request")
        assert (problem["field"], problem["detail"].isprintable()) == ("name", True)
    assert host.look()["status"] == "waiting"


def test_joining_with_a_token_keeps_or_changes_the_name(site, kind):
    host = site.create(name="Gold")
    token = host.spectator().do("join", invite=host.invite, name="Coral")["token"]
    guest = Person(site, 1, host.id, token)
    with host.follow(kind) as stream:
        assert names(guest.do("join")["room"]) == ["Gold", "Coral"]
        guest.do("join", name="Ruby")
        stream.until(lambda room: names(room) == ["Gold", "Ruby"])
    assert names(agree(host, guest, "rematch")) == ["Gold", "Ruby"]


@pytest.mark.parametrize(
    "metadata",
    [{}, padded(1024), {"unknown_fields": {"a": [None, 2**64 - 1, -0.1, "\0\n"]}, "format": 2}],
)
def test_metadata_is_given_back_to_anyone(site, metadata):
    host, guest = site.pair(metadata=metadata)
    assert step(host, guest)["metadata"] == guest.spectator().look()["metadata"] == metadata


def test_a_random_seat_is_either_and_a_retry_gets_the_same(site):
    seen = set()
    for key in (f"a key for a random seat {number}" for number in range(8)):
        first, again = (ok(site.post_room(n, seat="random", key=key), 201) for n in range(2))
        assert first["seat"] == first["room"]["you"] == again["seat"] == again["room"]["you"]
        seen.add(first["seat"])
    assert seen == {1, 2}
    without_keys = (site.post_room(seat="random").json()["seat"] for _ in range(60))
    assert 1 in without_keys
    assert 2 in without_keys


@pytest.mark.parametrize(
    "other", [{"clock": CLOCK}, {"name": "A"}, {"metadata": {}}, {"moves": "a1-b1"}]
)
def test_a_key_is_tied_to_the_new_fields_too(site, other):
    key = new_key()
    site.create(key=key)
    assert refused(site.post_room(1, key=key, **other), 422, "invalid_request")["field"] == "key"


def test_each_round_begins_at_the_start_and_undo_stops_there(site, game):
    first, second, *_ = TO_A_SECOND_STEP[game["game"]]
    asked = site.http.post(f"{url_of(site, 0)}/v1/state", json=game | {"moves": [first]})
    position = ok(asked)["position"]
    host, guest = site.pair(**game, position=position, moves=second)
    start = guest.look()["state"]
    assert (start["start"], start["moves"], start["turn"]) == (position, [second], 1)
    assert step(host, guest)["state"]["undo_to"] == [1, None]
    guest.cannot("undo", "nothing_to_undo")
    assert agree(host, guest, "undo")["state"] == start
    step(host, guest)
    assert agree(host, guest, "rematch")["state"] == start
    replayed = read_record(ok(get_record(guest, round=1))["record"])
    assert (replayed.start, replayed.moves) == (position, [second, start["legal"][0]])


def test_a_capture_that_was_owed_at_the_start_can_be_undone(site):
    opening = TO_A_SECOND_STEP["morris"]
    host, guest = site.pair(game="morris", options={"board": "classic"}, moves=opening)
    host.cannot("undo", "nothing_to_undo")
    host.do("move", move="xb2")
    guest.cannot("undo", "nothing_to_undo")
    state = agree(host, guest, "undo")["state"]
    assert (state["moves"], state["turn"]) == (opening, 1)


def test_the_computer_moves_first_if_the_start_says_so(site):
    host = site.create(mode="computer", moves=["a1-b1"])
    assert len(host.until(lambda room: room["state"]["turn"] == 1)["state"]["moves"]) == 2


def test_a_start_that_cant_be_played_from_is_refused(site):
    one_box = new_game("dots", {"rows": 1, "cols": 1})
    one_box.play(one_box.legal_moves)
    small = {"options": {"rows": 1, "cols": 1}}
    for field, value in [("moves", one_box.moves), ("position", one_box.state().position)]:
        problem = refused(site.post_room(**small, **{field: value}), 422, "invalid_request")
        assert (problem["field"], "finished" in problem["detail"]) == (field, True)
    assert refused(site.post_room(moves="a1-b1 a1-b1"), 422, "illegal_move")["step"] == 2
    refused(site.post_room(position="nonsense"), 422, "invalid_position")


def test_a_start_has_a_thousand_steps_at_most(site):
    game, chance = new_game("morris"), random.Random(1)
    while len(game.moves) <= 1000:
        game.push(chance.choice(game.legal_moves))
        if game.result:
            game = new_game("morris")
    assert len(site.create(game="morris", moves=game.moves[:1000]).look()["state"]["moves"]) == 1000
    problem = refused(site.post_room(game="morris", moves=game.moves), 413, "too_large")
    assert problem["field"] == "moves"
