"""The release's rooms, in Redis and in SQLite, open whole and play on."""

import pytest

from tests.release.samples import assert_keeps, samples, site_with_samples
from tests.server.calls import ok
from tests.server.sites import Person, clocks

NAMES = [sample["name"] for sample in samples("sqlite-served")]


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def site(request, tmp_path_factory):
    with site_with_samples(request.param, tmp_path_factory.mktemp("site")) as site:
        site.samples = {sample["name"]: sample for sample in samples(f"{request.param}-served")}
        yield site


def assert_same_room(now, then):
    assert_keeps(now, then, but=["now", "expires_at", "seq", "seats", "state"])
    assert_keeps(now["state"], then["state"])
    assert now["seq"] >= then["seq"]
    assert [seat["taken"] for seat in now["seats"]] == [seat["taken"] for seat in then["seats"]]
    if then["status"] == "playing":
        assert all(new >= old for new, old in zip(clocks(now), clocks(then), strict=True))
    else:
        assert clocks(now) == clocks(then)


def make_playable(sample, seats, spectator):
    """Do what the room was waiting for, and return the Room."""
    room, someone = sample["room"], next(iter(seats.values()))
    if room["status"] == "waiting":
        joined = spectator.do("join", invite=sample["invite"])
        seats[joined["seat"]] = Person(spectator.site, 1, spectator.id, joined["token"])
    elif room["status"] == "paused":
        someone.do("resume")
    elif room["status"] == "finished":
        rematch = seats[2].do("accept", request_id=seats[1].do("rematch")["request"]["id"])
        assert (rematch["round"], rematch["state"]["moves"]) == (2, [])
    elif room["request"]:
        moves = seats[1].do("accept", request_id=room["request"]["id"])["state"]["moves"]
        assert moves == room["state"]["moves"][: len(moves)] != room["state"]["moves"]
    return someone.look()


@pytest.mark.parametrize("name", NAMES)
def test_a_room_opens_whole_and_plays_on(site, name):
    sample = site.samples[name]
    spectator = Person(site, 0, sample["room"]["id"])
    assert_same_room(spectator.look(), sample["room"])

    tokens = {int(seat): token for seat, token in sample["tokens"].items()}
    seats = {seat: Person(site, seat, spectator.id, token) for seat, token in tokens.items()}
    assert [person.look()["you"] for person in seats.values()] == list(seats)
    retried = ok(site.post_room(**sample["create"]), 201)
    assert (retried["room"]["id"], retried["token"]) == (spectator.id, tokens[retried["seat"]])

    room = make_playable(sample, seats, spectator)
    turn, step = room["state"]["turn"], room["state"]["legal"][0]
    moved = seats[turn].do("move", move=step, version=room["version"])
    assert moved["state"]["moves"] == [*room["state"]["moves"], step]
    if room["mode"] == "computer":
        spectator.until(lambda room: room["state"]["turn"] == turn)
