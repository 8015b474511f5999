import asyncio
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from websockets.asyncio.client import connect

from bench.server.client import new_key
from tests.server.calls import call, ok, refused
from tests.server.matches import (
    SECRETS,
    edit,
    let_pass,
    listed_ids,
    match,
    post_match,
    url_of,
    with_key,
)
from tests.server.rooms.test_races import race
from tests.server.sites import Person, connected, serving


def seat_of(person):
    return person.id, person.seat, person.token


def assert_all_are_paired(site, wish, seats):
    taken = Counter((seat["room"]["id"], seat["seat"]) for seat in seats)
    ids = {id for id, _ in taken}
    assert (len(ids), len(taken)) == (100, 200)
    assert set(listed_ids(site, wish["clock"], status="playing")) == ids
    assert listed_ids(site, wish["clock"]) == []


def leave_stale_entries(site, wish, count):
    """Rooms that have filled, lost their host, been damaged or expired behind the index's back."""
    spoilers = [
        lambda host: edit(host, lambda room: room["seats"][1].update(token="taken", name="Stale")),
        lambda host: let_pass(host, 31),
        lambda host: site.store(host.id, b"{"),
        lambda host: edit(host, lambda room: room.update(expires_at=1)),
    ]
    for number in range(count):
        spoilers[number % len(spoilers)](site.create(public=True, **wish))


def test_two_hundred_in_batches_make_a_hundred_games(site, wish):
    def fifty(replica):
        batch = [call("lobby.match", wish)] * 50
        return ok(site.http.post(f"{url_of(site, replica)}/rpc", json=batch))

    with ThreadPoolExecutor(4) as threads:
        replies = [reply for batch in threads.map(fifty, range(4)) for reply in batch]
    assert [reply for reply in replies if "error" in reply] == []
    assert_all_are_paired(site, wish, [reply["result"] for reply in replies])


@pytest.mark.parametrize(
    "stale", [8, *(pytest.param(count, marks=pytest.mark.full) for count in range(0, 100, 20))]
)
def test_two_hundred_connections_that_subscribe_at_once_make_a_hundred_games(site, wish, stale):
    async def player(number, everyone):
        url = url_of(site, number).replace("http", "ws")
        async with connect(f"{url}/ws", proxy=None, open_timeout=30) as socket:

            async def ask(method, params):
                await socket.send(json.dumps(call(method, params)))
                reply = json.loads(await socket.recv())
                assert "result" in reply, reply
                return reply["result"]

            await everyone.wait()
            seat = await ask("lobby.match", wish | {"key": new_key() if number % 3 else None})
            own = {"id": seat["room"]["id"], "token": seat["token"]}
            room = (await ask("room.subscribe", own))["room"]
            while room["status"] == "waiting":
                room = json.loads(await socket.recv())["params"]
            assert room["you"] == seat["seat"]
            return seat

    async def crowd():
        everyone = asyncio.Barrier(200)
        async with asyncio.timeout(60):
            return await asyncio.gather(*(player(number, everyone) for number in range(200)))

    leave_stale_entries(site, wish, stale)
    seats = asyncio.run(crowd())
    names = [each["name"] for seat in seats for each in seat["room"]["seats"]]
    assert set(names) == {None}
    assert_all_are_paired(site, wish, seats)


@pytest.mark.full
def test_a_caller_gets_past_many_stale_entries(site, wish):
    leave_stale_entries(site, wish, 150)
    host = site.create(public=True, **wish)
    assert match(site, wish, 1).id == host.id


def test_a_retry_gives_the_same_seat_to_host_and_guest(site, wish, game):
    wish |= game
    host_key, guest_key = new_key(), new_key()
    host = match(site, wish, key=host_key)
    let_pass(host, 31)
    assert seat_of(match(site, wish, 1, key=host_key)) == seat_of(host)
    assert connected(host.spectator().look())[host.seat - 1]
    guest = match(site, wish, 1, key=guest_key)
    assert (guest.id, guest.seat) == (host.id, 3 - host.seat)
    waiting = match(site, wish)
    host.do("resign")
    for key, person in [(host_key, host), (guest_key, guest)]:
        assert seat_of(match(site, wish, key=key)) == seat_of(person)
        for other in ({"name": "Other"}, {"clock": {"initial_s": 9}}):
            problem = refused(post_match(site, wish, key=key, **other), 422, "invalid_request")
            assert problem["field"] == "key"
    assert listed_ids(site, wish["clock"]) == [waiting.id]


@pytest.mark.parametrize("stale", [0, 4])
def test_calls_with_one_key_at_the_same_moment_take_one_seat(site, wish, stale):
    """Two keys race, so that each can find the lobby empty and then be handed the other's room."""
    for _ in range(3):
        leave_stale_entries(site, wish, stale)
        keys = [new_key(), new_key()]
        people = race(lambda n, keys=keys: match(site, wish, n, key=keys[n // 2 % 2]))
        first, second = seat_of(people[0]), seat_of(people[2])
        assert [seat_of(each) for each in people] == [first, first, second, second] * 4
        assert (first[0], first[1]) == (second[0], 3 - second[1])
        assert listed_ids(site, wish["clock"]) == []


def test_a_key_that_made_a_room_does_not_spoil_its_entry(site, wish):
    key = new_key()
    host = site.create(public=True, key=key, **wish)
    guest = match(site, wish, key=new_key())
    assert (guest.id, guest.seat) == (host.id, 2)
    assert match(site, wish, key=key).id != host.id


def test_the_oldest_room_of_just_that_kind_is_taken(site, wish):
    others = [
        wish | {"options": {"rows": 2}},
        wish | {"moves": "a1-b1"},
        wish | {"game": "morris"},
        wish | {"mode": "computer"},
        wish | {"clock": wish["clock"] | {"increment_s": 2}},
    ]
    for fields in others:
        site.create(public=True, **fields)
    site.create(**wish)
    cancelled, first, second = (site.create(public=True, **wish) for _ in range(3))
    cancelled.do("cancel")
    first.look()  # which makes it no younger
    spelled_out = wish | {"options": {"rows": 4}}
    assert [match(site, spelled_out, 1).id for _ in range(2)] == [first.id, second.id]
    assert ok(post_match(site, wish))["room"]["status"] == "waiting"


def test_the_room_that_it_makes_is_public_and_can_be_joined_or_cancelled(site, wish):
    seat = ok(post_match(site, wish, name="Gold"))
    room = seat["room"]
    assert (set(seat), room["you"]) == ({"room", "seat", "token"}, seat["seat"])
    assert (room["public"], room["clock"]) == (True, wish["clock"])
    assert room["seats"][seat["seat"] - 1]["name"] == "Gold"
    assert listed_ids(site, wish["clock"]) == [room["id"]]
    assert Person(site, 1, room["id"]).do("join")["seat"] == 3 - seat["seat"]
    cancelled = match(site, wish)
    cancelled.do("cancel")
    assert match(site, wish).id not in (room["id"], cancelled.id)


def test_a_host_who_returns_can_be_matched_again(site, wish):
    host = match(site, wish)
    let_pass(host, 31)
    later = match(site, wish, 1)
    host.look()
    assert [match(site, wish).id for _ in range(2)] == [host.id, later.id]


@pytest.mark.parametrize(
    ("field", "value"), [("clock", None), ("game", "chess"), ("options", {"rows": 9}), ("seat", 1)]
)
def test_a_bad_wish_is_refused(site, wish, field, value):
    problem = refused(post_match(site, wish | {field: value}), 422, "invalid_request")
    assert problem["field"].partition(".")[0] == field


def test_a_match_needs_a_key_where_rooms_do_and_counts_as_a_new_room(tmp_path, wish):
    settings = {"api_keys": f"site:{SECRETS['site']}:0.03", "rate_limit": 1}  # under 2 a minute
    with serving(tmp_path, require_api_key="true", **settings) as site:
        refused(post_match(site, wish), 401, "bad_api_key")
        post = partial(site.http.post, json=wish, headers=with_key("site"))
        id = ok(post(f"{url_of(site, 0)}/v1/lobby/match"))["room"]["id"]
        assert (
            "rooms a minute"
            in refused(post(f"{url_of(site, 0)}/v1/rooms"), 429, "rate_limited")["detail"]
        )
        assert listed_ids(site, wish["clock"]) == [id]
        assert Person(site, 0, id).do("join")["room"]["status"] == "playing"
