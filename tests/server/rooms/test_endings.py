"""Draws, claims and cancelling."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.server.client import new_key
from tests.server.calls import ok, refused
from tests.server.matches import (
    CLOCK,
    agree,
    ending,
    let_pass,
    ms,
    step,
    under_way,
    url_of,
    with_key,
)
from tests.server.sites import Person, connected
from tests.server.streams import WebSocket

SLOW = {"clock": {"initial_s": 3600}}


@pytest.mark.parametrize("clock", [None, CLOCK])
def test_a_draw_is_asked_for_as_an_undo_is(site, game, clock):
    host, guest = under_way(site, **game, clock=clock)
    request = host.do("draw")["request"]
    assert (request["kind"], request["by"]) == ("draw", 1)
    guest.cannot("draw", "request_pending")
    host.cannot("accept", "no_request", request_id=request["id"])
    assert ending(guest.do("decline", request_id=request["id"])) is None
    host.cannot("draw", "rate_limited", 429)
    guest.do("draw")
    assert step(host, guest)["request"] is None
    host.cannot("draw", "stale_version", version=2)
    room = agree(host, guest, "draw")
    assert (ending(room), room["series"], room["version"]) == ((None, "agreed"), [0, 0, 1], 4)
    for action in ("undo", "draw"):
        host.cannot(action, "game_over")


def test_a_draw_needs_an_opponent_and_the_computer_agrees_even_in_a_pause(site):
    site.create().cannot("draw", "waiting")
    host = site.create(mode="computer")
    host.do("pause")
    assert ending(host.do("draw")) == (None, "agreed")


def test_a_claim_wins_twice_the_presence_time_after_the_stream_closed(site, game, kind):
    host, guest = under_way(site, **game)
    assert "connected" in host.cannot("claim", "too_early")["detail"]
    guest.follow(kind).close()
    host.until(lambda room: not connected(room)[1])
    let_pass(host, 40)
    host.cannot("claim", "too_early")
    let_pass(host, 20)
    room = host.do("claim")
    assert (ending(room), room["series"]) == ((1, "abandoned"), [1, 0, 0])
    guest.cannot("undo", "game_over")


def test_a_stream_says_from_when_a_claim_wins(site, kind):
    host, guest = under_way(site, **SLOW)
    with host.follow(kind) as stream:
        assert host.look()["claim_at"] is None
        guest.follow(kind).close()
        room = stream.until(lambda room: not connected(room)[1])
        assert 0 < ms(room["claim_at"]) - ms(room["now"]) <= 60_000
        assert host.spectator().elsewhere().look()["claim_at"] == room["claim_at"]
        guest.look()
        assert stream.until(lambda room: connected(room)[1])["claim_at"] is None


def test_silence_counts_from_the_end_of_presence_and_any_call_starts_it_again(site):
    host, guest = under_way(site, **SLOW)
    for _ in range(2):
        host.look()
        let_pass(host, 70)
        guest.cannot("claim", "too_early")
    let_pass(host, 20)
    assert ending(guest.do("claim")) == (2, "abandoned")


def test_a_claim_before_the_absent_players_first_turn_aborts(site):
    host, guest = site.pair(**SLOW)
    step(host, guest)
    let_pass(host, 90)
    room = host.do("claim")
    assert (ending(room), room["series"]) == ((None, "aborted"), [0, 0, 0])


def test_only_a_timed_game_between_two_people_can_be_claimed(site):
    for host in (site.pair()[0], site.create(), site.create(mode="computer", **SLOW)):
        let_pass(host, 1000)
        host.cannot("claim", "not_allowed")
        assert host.spectator().look()["claim_at"] is None
    site.create(**SLOW).cannot("claim", "waiting")


@pytest.mark.parametrize("fields", [{}, {"mode": "computer"}, {"clock": CLOCK, "public": True}])
def test_the_host_cancels_and_streams_get_expired(site, kind, fields):
    host, key = site.create(**fields), new_key()
    with host.follow(kind) as own, host.spectator().elsewhere().follow(kind) as other:
        assert host.do("cancel", key=key) == {"id": host.id}
        assert own.ending() == other.ending() == ("expired", {"id": host.id})
    refused(host.elsewhere().get(), 404, "not_found")
    host.cannot("cancel", "not_found", 404, key=key)
    host.spectator().elsewhere().cannot("join", "not_found", 404, invite=host.invite)


def test_a_cancel_ends_a_long_poll(site):
    host = site.create()
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(host.spectator().elsewhere().get, after=0, wait=25)
        host.do("cancel")
        refused(poll.result(), 404, "not_found")


def cancel_with(site, id, key_name):
    return site.http.post(f"{url_of(site, 1)}/v1/rooms/{id}/cancel", headers=with_key(key_name))


def test_nobody_else_can_cancel(site):
    waiting, (host, guest) = site.create(), site.pair()
    for person in (host, guest, waiting.spectator()):
        person.cannot("cancel", "not_allowed")
    Person(site, 0, waiting.id, guest.token).cannot("cancel", "bad_token", 401)
    refused(cancel_with(site, waiting.id, "site"), 409, "not_allowed")
    host.do("resign")
    host.cannot("cancel", "not_allowed")
    assert (waiting.look()["status"], guest.look()["status"]) == ("waiting", "finished")


def test_the_api_key_that_made_a_room_cancels_it_in_play(site):
    fields = {"game": "morris", "clock": CLOCK}
    made = site.http.post(f"{url_of(site, 0)}/v1/rooms", json=fields, headers=with_key("site"))
    anyone = Person(site, 0, ok(made, 201)["room"]["id"])
    assert "site" not in str(anyone.do("join", invite=made.json()["invite"]))
    refused(cancel_with(site, anyone.id, "rival"), 409, "not_allowed")
    with anyone.follow(WebSocket) as stream:
        assert ok(cancel_with(site, anyone.id, "site")) == {"id": anyone.id}
        assert stream.ending() == ("expired", {"id": anyone.id})
    refused(anyone.get(), 404, "not_found")
