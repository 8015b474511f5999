import json
import re

import pytest
from playwright.sync_api import expect

from kmclient import Client, Clock, Link, Spec
from tests.client.matches import API_KEY, SMALL, claim_when_due, keyed_server
from tools.processes import Server

WITHOUT_UNDO_TO = """
    const parse = JSON.parse;
    JSON.parse = (text) => parse(text, (key, value) => (key === "undo_to" ? undefined : value));
    Response.prototype.json = async function () { return JSON.parse(await this.text()); };
"""


def sit_down(visit, client, script=None, **fields):
    """The page is Gold."""
    host = client.create_room("dots", SMALL, seat=2, **fields)
    tab = visit(str(Link(client.url, host.room.id, host.invite)), script=script)
    tab.expect_status("Your turn")
    return host, tab


def test_a_draw_in_a_timed_room_with_names(visit, client):
    markup = "<img src=x onerror=alert(1)>"
    host, tab = sit_down(visit, client, clock=Clock(300), name=markup, metadata={"a": markup})
    expect(tab["#pause"]).to_be_hidden()
    expect(tab["#resign"]).to_be_enabled()
    tab.play("a1-b1")
    expect(tab["#undo"]).to_be_enabled()
    host.draw()
    tab.expect_in_each_language("#request", "Coral offers a draw", "proponuje", "propune")
    tab.press("Accept")
    tab.expect_in_each_language("#status", "A draw. Both players agreed.", "zgodą", "acordul")
    expect(tab["#undo"]).to_be_disabled()
    expect(tab[".card[data-owner='2'] bdi"]).to_have_text(markup)
    expect(tab["img[src=x]"]).to_have_count(0)
    record = tab.exported()
    for tag in ('Result "1/2-1/2"', 'Termination "agreed"', f'Player2 "{markup}"'):
        assert tag in record


@pytest.mark.parametrize(
    ("moves", "words", "tags"),
    [
        ([], ("The game was aborted", "przerwana", "anulată"), ["*", "aborted"]),
        (["a1-b1", "a2-b2"], ("Gold ran out of time", "czas.", "timpul"), ["0-1", "timeout"]),
    ],
)
def test_endings_on_time(visit, client, moves, words, tags):
    host = client.create_room("dots", clock=Clock(2))
    guest = client.join(host.room.id, host.invite)
    for seat, move in zip((host, guest), moves, strict=False):
        seat.move(move)
    tab = visit(str(Link(client.url, host.room.id)))
    tab.expect_in_each_language("#status", *words)
    expect(tab["#status"]).not_to_contain_text("draw")
    assert re.findall(r'(?:Result|Termination) "(.*)"', tab.exported()) == tags


def test_an_abandoned_game_and_a_cancelled_room(visit, tmp_path):
    with keyed_server(tmp_path) as server, Client(server.url, api_key=API_KEY) as site:
        host = site.create_room("dots", seat=2, clock=Clock(300))
        site.join(host.room.id, host.invite).move("a1-b1")
        tab = visit(str(Link(site.url, host.room.id)), network_may_fail=True)
        claim_when_due(host)
        tab.expect_in_each_language("#status", "Coral wins! Gold left", "opuścił", "părăsit")
        site.cancel(host.room.id)
        tab.expect_in_each_language("#overlay", "was cancelled", "usunięty", "anulată")
        expect(tab["#export"]).to_be_disabled()  # the steps alone make a record with no result


def test_a_start_stops_undo_and_is_reviewed_until_the_rematch(visit, client):
    position = client.state(Spec("dots", SMALL, moves="a1-b1 c1-c2")).position
    host, tab = sit_down(visit, client, position=position, moves="a2-b2 b3-c3")
    expect(tab["#undo"]).to_be_disabled()
    host.resign()
    tab.press("Review the game")
    tab["#review-step"].fill("1")
    expect(tab["#review-text"]).to_contain_text("1. Gold: a2-b2.")
    tab.expect_taken(3)
    host.rematch()
    tab.press("Accept")
    expect(tab["#review"]).to_be_hidden()
    tab.play("b1-c1")


def test_undo_and_export_with_an_older_server(visit, client):
    host, tab = sit_down(visit, client, WITHOUT_UNDO_TO)
    expect(tab["#undo"]).to_be_disabled()
    tab.play("a1-b1")
    tab.press("Undo")
    expect(tab["#request"]).to_contain_text("You asked to take back")
    host.resign()
    tab.expect_status("Coral resigned")
    expect(tab["#undo"]).to_be_disabled()
    tab.network_may_fail = True
    no_route = json.dumps({"code": "not_found", "status": 404})
    tab.page.route("**/rooms/*/record?*", lambda route: route.fulfill(status=404, body=no_route))
    assert '[Result "1-0"]' in tab.exported()

    tab.import_file(b'[Game "morris"] [Board "classic"] a1 b2 a4 b4 a7 xb4')
    tab.expect_status("Coral to move")
    tab.press("Undo")
    tab.expect_status("Gold to move")
    assert tab.taken() == {"a1": "1", "b2": "2", "a4": "1", "b4": "2"}


@pytest.mark.full
def test_a_draw_is_offered(visit, client):
    host, tab = sit_down(visit, client)
    tab.press("Offer a draw")
    tab.expect_text("#request", "You offered a draw")
    host.accept(client.room(host.room.id).request.id)
    tab.expect_status("A draw. Both players agreed.")
    tab.expect_text("#series", "Series ½\u2013½")


@pytest.mark.full
def test_a_game_is_claimed_once_the_opponent_has_been_away(visit, tmp_path):
    with Server(tmp_path, presence_ttl=4) as server, Client(server.url) as client:
        host = client.create_room("dots", clock=Clock(3600), moves="a1-b1 a2-b2")
        tab = visit(str(Link(client.url, host.room.id, host.invite)))
        tab.expect_status("Gold to move")
        host.move("a3-b3")
        host.draw()
        tab.expect_text("#absence", "Gold has left. You can claim the game in")
        tab.expect_text("#request", "Gold offers a draw")
        expect(tab["#claim"]).to_be_disabled()
        tab.press("Claim the game")
        tab.expect_status("Coral wins! Gold left the game.")
        tab.page.close()


@pytest.mark.full
def test_the_series_and_its_earlier_rounds(visit, client):
    host, tab = sit_down(visit, client)
    tab.play("a1-b1")
    host.move("a2-b2")
    host.resign()
    tab.expect_text("#series", "Series 1\u20130")
    host.rematch()
    tab.press("Accept")
    tab.play("c2-c3")
    tab["#round"].select_option("1")
    tab.expect_status("Round 1, step 2 of 2. Gold wins! Coral resigned.")
    expect(tab["#turns button"]).to_have_text(["Gold drew a1-b1.", "Coral drew a2-b2."])
    assert '[Termination "resigned"]' in tab.exported()
    tab.press("Back to the game")
    tab.expect_taken(1)
    expect(tab["#round"]).to_have_value("2")


@pytest.mark.full
def test_an_earlier_round_does_not_hide_the_one_in_play(visit, client):
    host, tab = sit_down(visit, client)
    tab.play("a1-b1")
    host.resign()
    host.rematch()
    tab.press("Accept")
    tab.play("c2-c3")
    tab["#round"].select_option("1")
    tab.expect_text("#live-round", "Round 2 is in play. Coral to move.")
    expect(tab["#start-review"]).to_be_hidden()
    host.move("a2-b2")
    tab.expect_text("#live-round", "Your turn.")
    host.resign()
    expect(tab["#status"]).to_have_text("Gold wins! Coral resigned.")
    tab["#round"].select_option("1")
    tab.expect_status("Round 1")
    tab.press("Review the game")
    expect(tab["#review-step"]).to_have_attribute("max", "1")


@pytest.mark.full
def test_an_import_says_that_it_drops_an_ending_off_the_board(tab, client):
    host = client.create_room("dots", mode="computer")
    host.resign()
    tab.upload(client.room_record(host.room.id).encode())
    tab.expect_text("#question", "The file tells of an ending off the board")
