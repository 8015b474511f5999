"""Draws, rematches and claims, and the rounds that they leave."""

import pytest

from kmclient import Client
from tests.client.matches import API_KEY
from tests.terminal.programs import SMALL, the_line
from tests.terminal.rooms import HOUR, against_km, link_to, request_id

pytestmark = pytest.mark.full


def test_every_answer_to_a_request_is_reported(user, client):
    host, km = against_km(user, client)
    km.ask("draw", "You have asked for a draw.")
    host.decline(request_id(client, host))
    km.until("Gold has declined your request for a draw.")
    host.draw()
    km.until("Gold asks for a draw.")
    km.ask("decline", "You have declined the request for a draw.")
    km.ask("rematch", "You have asked for a rematch.")
    km.ask("decline", "You have withdrawn your request for a rematch.")
    host.rematch()
    km.until("Gold asks for a rematch.")
    host.move("a1-b1")
    km.until("The move cancels the request for a rematch.")
    km.ask("draw", "You have asked for a draw.")
    assert host.accept(request_id(client, host)).series == (0, 0, 1)
    km.until("The series: Gold 0, Coral 0, 1 draw.")


def test_a_rematch_in_mid_game_says_what_is_lost(user, client):
    host, km = against_km(user, client)
    host.move("a1-b1")
    host.rematch()
    km.until("A rematch drops this unfinished game of 1 step, and nobody wins it.")
    assert "drops this unfinished game" in km.ask("accept", "Accept the rematch?")
    km.ask("no", "nothing was changed")
    km.ask("accept", "Accept the rematch?")
    km.ask("resign", "needed a yes or a no")
    assert client.room(host.room.id).round == 1
    km.ask("accept", "Accept the rematch?")
    km.ask("yes", "Round 2 begins.")
    assert client.room(host.room.id).state.moves == []


def test_a_lone_host_resets_and_cancels_the_room(user):
    events = user.events("host", *SMALL, typed="rematch\ncancel\n")
    rooms = [event for event in events if event["type"] == "room"]
    assert (rooms[-1]["round"], rooms[-1]["status"]) == (2, "waiting")
    assert events[-1] == {"type": "cancelled", "room": rooms[0]["id"]}
    assert list(user.home.glob("seats/*")) == []


def test_a_guest_without_a_key_claims_against_an_absent_host(user, keyed):
    with Client(keyed.url, api_key=API_KEY) as site:
        host, km = against_km(user, site, clock=HOUR)
        host.move("a1-b1")
        km.until("Gold plays a1-b1.")
        km.until("You can now type claim")
        km.ask("claim", "Coral wins: Gold left the game.")
        assert site.room(host.room.id).series == (0, 1, 0)
    assert "needs an API key" in km.ask("replay", "Or help, or quit.")
    km.ask("1", "Step 1 of 1. Gold plays a1-b1.")


def test_earlier_rounds_open_and_have_verdicts_only_between_games(user, client):
    host, km = against_km(user, client, name="Ana")
    host.move("a1-b1")
    host.resign()
    host.rematch()
    km.until("Gold asks for a rematch.")
    km.ask("accept", "Round 2 begins.")
    listed = km.ask("rounds", "to open it.")
    assert "1. Coral wins: Gold resigned. 1 step.\n   2. In play. 0 steps." in listed
    assert "Round 2. The series: Gold 0, Coral 1." in listed
    km.ask("replay 3", "there is no round 3")
    km.ask("replay 1", "There are no verdicts: the computer gives no advice")
    assert "Ana" in km.ask("end", "Coral wins: Gold resigned.")
    km.ask("retry", "km: the computer gives no advice")
    km.ask("export first", "The record is in first.")
    assert (user.folder / "first").read_text() == client.room_record(host.room.id, 1)

    review = "review", link_to(client, host), "--round", "1"
    assert "no advice" in the_line(user.run(*review), 1)
    host.resign()
    [verdicts] = user.events(*review)
    assert [step["move"] for step in verdicts["steps"]] == ["a1-b1"]
