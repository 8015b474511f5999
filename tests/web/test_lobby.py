"""Strangers: pairing, the lists of public rooms, names and clocks."""

import pytest
from playwright.sync_api import expect

from kmclient import Clock, Link
from kmclient.terminal.clocks import DEFAULT_CLOCK
from tools.processes import Server

pytestmark = pytest.mark.full

LONG = Clock(3600, 5)
BREAKABLE_STREAM = """
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(window.isDown ? `${url}/nowhere` : url);
            window.socket = this;
        }
    };
"""


@pytest.fixture
def server(tmp_path):
    """Each test has an empty lobby."""
    with Server(tmp_path, rate_limit=0, presence_ttl=300) as server:
        yield server


@pytest.fixture
def enter(visit):
    def enter():
        tab = visit()
        tab.press("Online")
        return tab

    return enter


def row(tab, text):
    return tab["#rooms li"].filter(has_text=text)


def test_two_strangers_are_paired_by_one_press_each(enter):
    tabs = {"Ștefan": enter(), "<b>Zoë": enter()}
    for name, tab in tabs.items():
        tab["#lobby-name"].fill(name)
        tab["#lobby-clock"].select_option("30+15")
        tab.check_accessibility()
        tab.press("Play a stranger")
        expect(tab[".card"].filter(has_text="you").locator("bdi")).to_have_text(name)
    for tab in tabs.values():
        expect(tab["#resign"]).to_be_enabled()
        assert set(tab[".card bdi"].all_inner_texts()) == set(tabs)
        expect(tab.fact(2, "time")).to_have_text("30:00")
        expect(tab["[data-fact=time] dt"].first).to_have_text("Time left")
    (gold,) = [tab for tab in tabs.values() if "Your turn" in tab["#status"].inner_text()]
    expect(gold.fact(1, "time")).to_contain_text("29:")
    gold.play("a1-b1")
    expect(gold.fact(2, "time")).to_contain_text("29:")


def test_a_listed_room_is_joined_and_then_watched(enter, client):
    guest, watcher = enter(), enter()
    guest.expect_text("#no-rooms", "Nobody is waiting")
    host = client.create_room("morris", {"board": "classic"}, clock=LONG, public=True, name="<i>A")
    expect(row(guest, "<i>A")).to_contain_text("Classic Morris · 60 min + 5 s")
    expect(row(watcher, "<i>A")).to_be_visible()
    guest.check_accessibility()
    guest.press("Join")
    guest.expect_status("Gold to move")
    host.move("d2")
    guest.play("d6")

    expect(watcher.button("Gone")).to_be_disabled()  # the row stays, so that no other moves
    watcher.press("Being played", "Watch")
    watcher.expect_status("You are watching")
    watcher.expect_taken(2)


def test_a_room_is_made_with_a_name_a_clock_and_a_side(enter, client):
    tab = enter()
    tab.press("Create a room")
    expect(tab["[name=public]"]).to_be_disabled()
    tab.choose_options(name="Zoë", clock="5+3", side=2, public=True)
    tab.expect_status("Waiting for an opponent from the lobby")
    (listed,) = client.lobby().rooms
    assert (listed.clock, [seat.name for seat in listed.seats]) == (Clock(300, 3), [None, "Zoë"])
    tab.press("Your name")
    tab["#question [name=name]"].fill("Ana")
    tab.confirm()
    expect(tab[".card[data-owner='2'] bdi"]).to_have_text("Ana")


def test_a_spectator_takes_a_public_rooms_free_seat(visit, client):
    host = client.create_room("dots", seat=2, clock=LONG, public=True)
    tab = visit(str(Link(client.url, host.room.id)))
    tab.press("Take the free seat")
    tab.play("a1-b1")


def test_a_name_that_the_server_would_refuse_is_not_sent(enter, client):
    tab = enter()
    tab["#lobby-name"].fill("x" * 31)
    tab.press("Play a stranger")
    expect(tab["#lobby-name:invalid"]).to_be_focused()
    assert client.lobby().rooms == []


def test_the_page_and_km_meet_on_their_defaults(enter, client):
    client.match("dots", clock=DEFAULT_CLOCK)
    tab = enter()
    tab.press("Play a stranger")
    expect(tab["#resign"]).to_be_enabled()


def test_nobody_is_paired_with_themselves(enter, visit, client):
    tab = enter()
    tab.network_may_fail = True
    tab.hold("games")  # or the page would try again by itself
    tab.page.route("**/lobby/match", lambda route: route.fetch() and route.abort(), times=1)
    tab.press("Play a stranger")
    tab.expect_text("#failure", "can't be reached")
    tab.press("Play a stranger")
    tab.expect_status("Waiting for an opponent")

    second = visit(beside=tab)
    second.expect_status("Waiting for an opponent")
    tab["#overlay-lobby"].click()
    tab.press("Play a stranger")
    tab.expect_status("Waiting for an opponent")
    assert (len(client.lobby().rooms), client.lobby(status="playing").rooms) == (1, [])


def test_one_who_returns_to_wait_meets_a_stranger_who_came_meanwhile(enter, client):
    first, second = enter(), enter()
    first.press("Play a stranger")
    first.expect_status("Waiting for an opponent")
    first.press("Computer")
    first.wait_for(lambda: not client.lobby().rooms)
    second.press("Play a stranger")
    second.expect_status("Waiting for an opponent")
    first.press("Online")
    for tab in (first, second):
        expect(tab["#resign"]).to_be_enabled()
    assert first.page.url == second.page.url


def test_so_does_one_whose_connection_returns(visit, client):
    tab = visit(script=BREAKABLE_STREAM, network_may_fail=True)
    tab.press("Online", "Play a stranger")
    tab.expect_status("Waiting for an opponent")
    tab.page.evaluate("isDown = true; socket.close()")
    tab.wait_for(lambda: not client.lobby().rooms)
    stranger = client.match("dots", clock=DEFAULT_CLOCK)
    tab.page.evaluate("isDown = false")
    expect(tab["#resign"]).to_be_enabled()
    assert stranger.room.id in tab.page.url
