import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.calls import call, ok, refused
from tests.server.sites import Person

INITIAL_SECONDS = itertools.count(5000)


@pytest.fixture
def wish():
    """A kind of game that no other test asks for."""
    return {"game": "dots", "clock": {"initial_s": next(INITIAL_SECONDS), "increment_s": 1}}


def post_match(site, wish, replica=0, **fields):
    url = site.servers[replica % len(site.servers)].url
    return site.http.post(f"{url}/v1/lobby/match", json=wish | fields)


def match(site, wish, replica=0, **fields):
    seat = ok(post_match(site, wish, replica, **fields))
    return seat["room"]["id"], seat["seat"], seat["token"]


def test_two_hundred_at_once_make_a_hundred_games(site, wish):
    def fifty(replica):
        url = site.servers[replica % len(site.servers)].url
        return ok(site.http.post(f"{url}/rpc", json=[call("lobby.match", wish)] * 50))

    with ThreadPoolExecutor(4) as threads:
        replies = [reply for batch in threads.map(fifty, range(4)) for reply in batch]
    assert [reply for reply in replies if "error" in reply] == []
    seats = Counter((each["result"]["room"]["id"], each["result"]["seat"]) for each in replies)
    ids = {id for id, _ in seats}
    assert (len(ids), len(seats)) == (100, 200)
    assert {Person(site, 0, id).look()["status"] for id in ids} == {"playing"}


def test_a_retry_gives_the_same_seat_to_host_and_guest(site, wish):
    host_key, guest_key = (f"{side} {wish['clock']}" for side in ("host", "guest"))
    host = match(site, wish, key=host_key)
    assert match(site, wish, 1, key=host_key) == host
    guest = match(site, wish, 1, key=guest_key)
    assert (guest[0], guest[1]) == (host[0], 3 - host[1])
    waiting = match(site, wish)
    assert (match(site, wish, key=host_key), match(site, wish, key=guest_key)) == (host, guest)
    assert Person(site, 0, waiting[0]).look()["status"] == "waiting"
    for key in (host_key, guest_key):
        refused(post_match(site, wish, key=key, name="Other"), 422, "invalid_request")


def test_the_oldest_room_of_just_that_kind_is_taken(site, wish):
    others = [
        wish | {"options": {"rows": 2}},
        wish | {"moves": "a1-b1"},
        wish | {"game": "morris"},
        wish | {"clock": wish["clock"] | {"increment_s": 2}},
    ]
    for fields in others:
        site.create(public=True, **fields)
    site.create(**wish)
    cancelled, first, second = (site.create(public=True, **wish) for _ in range(3))
    cancelled.do("cancel")
    spelled_out = wish | {"options": {"rows": 4}}
    assert [match(site, spelled_out, 1)[0] for _ in range(2)] == [first.id, second.id]
    assert ok(post_match(site, wish))["room"]["status"] == "waiting"
