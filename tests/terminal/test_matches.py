import json

import msgspec
import pytest

from kmclient import Client, Clock, Link, Spec
from tests.client.matches import API_KEY, SMALL, claim_when_due
from tests.client.stand_in import PASS, stand_in


def sit_down(user, client, **fields):
    host = client.create_room("dots", SMALL, **fields)
    km = user.terminal("join", str(Link(client.url, host.room.id, host.invite)))
    km.until("> ")
    return host, km


def help_of(km):
    return km.ask("help", "can be resumed")


def exported(user, km):
    km.type("export game")
    km.until("The record is in")
    return (user.folder / "game").read_text()


def test_a_draw_in_a_timed_room_with_a_start(user, client):
    position = client.state(Spec("dots", SMALL, moves="a1-b1")).position
    host, km = sit_down(user, client, clock=Clock(300), name="Ż", position=position, moves="a2-b2")
    before = help_of(km)
    assert ("undo" in before, "pause" in before) == (True, False)
    host.move("c1-c2")
    host.draw()
    km.until(" asks for a draw. Type accept or decline.")
    km.type("accept")
    assert "A draw" in km.until(": both players agreed.")
    assert "undo" not in help_of(km)
    record = exported(user, km)
    for tag in ('Result "1/2-1/2"', 'Termination "agreed"', 'Player1 "Ż"', f'Position "{position}'):
        assert tag in record
    km.type("review")
    assert "of 1 step best" in km.until("both players agreed")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([], "The game was aborted: a first turn was not played in time."),
        (["a1-b1", "a2-b2"], "Coral wins: Gold ran out of time."),
    ],
)
def test_endings_on_time(user, client, moves, words):
    host = client.create_room("dots", clock=Clock(2))
    guest = client.join(host.room.id, host.invite)
    for seat, move in zip((host, guest), moves, strict=False):
        seat.move(move)
    assert words in user.run("watch", str(Link(client.url, host.room.id))).stdout


def test_an_abandoned_game_and_a_cancelled_room(user, keyed):
    with Client(keyed.url, api_key=API_KEY) as site:
        host, km = sit_down(user, site, seat=2, clock=Clock(300))
        km.type("a1-b1", "quit")
        assert km.end() == 0
        claim_when_due(host)
        km = user.terminal("join", str(Link(site.url, host.room.id)))
        km.until("Gold left the game.")
        km.until("> ")
        assert '[Result "0-1"]\n[Termination "abandoned"]' in exported(user, km)
        site.cancel(host.room.id)
        km.until("expired or been cancelled")
        assert km.end() == 4


def test_undo_with_a_server_that_sends_no_undo_to(user, client, server):
    moves = ["a1", "b2", "a4", "b4", "a7", "xb4"]
    state = msgspec.to_builtins(client.state(Spec("morris", {"board": "classic"}, moves=moves)))
    del state["undo_to"]
    with stand_in(server, (200, json.dumps(state), {}), PASS) as older:
        events = user.events(
            "play", "classic", "--two-players", "--server", older.url, typed="undo"
        )
    assert [event["moves"] for event in events] == [moves, moves[:4]]
