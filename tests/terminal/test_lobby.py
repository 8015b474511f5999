"""Finding an opponent: km match, km lobby, and a public room."""

import pytest

from kmclient import Client, Clock
from tests.client.matches import SMALL as SMALL_BOARD
from tests.terminal.programs import SMALL, the_line
from tests.terminal.rooms import HOUR, link_to
from tools.processes import Server

pytestmark = pytest.mark.full


@pytest.fixture
def server(tmp_path):
    """Each test has a lobby of its own, in which a host stays listed without a stream."""
    with Server(tmp_path / "server", presence_ttl=600) as server:
        yield server


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


def test_two_strangers_meet_with_one_command_each(user, friend):
    first = user.script("match", *SMALL, "--clock", "1h+2", "--name", "Ana")
    first.next("room", status="waiting")
    second = friend.script("match", *SMALL, "--clock", "60+2", "--name", "Żaneta")
    rooms = [km.next("room", status="playing") for km in (first, second)]
    assert rooms[0]["id"] == rooms[1]["id"]
    assert rooms[0]["clock"] == {"initial_s": 3600, "increment_s": 2}
    assert [room["seats"][room["you"] - 1]["name"] for room in rooms] == ["Ana", "Żaneta"]
    gold, coral = (first, second) if rooms[0]["you"] == 1 else (second, first)
    gold.type("a1-b1")
    assert coral.next("room", version=1)["state"]["moves"] == ["a1-b1"]
    assert (first.end(), second.end()) == (0, 0)
    assert [len(each.events("rooms")) for each in (user, friend)] == [1, 1]


def test_a_match_that_is_left_waiting_leaves_no_room(user, client):
    room, _, cancelled = user.events("match")
    assert (room["clock"], cancelled["room"]) == ({"initial_s": 300, "increment_s": 3}, room["id"])
    km = user.prompt("match", "classic")
    assert "the lobby lists this game: classic, 5+3." in km.until("> ")
    assert len(client.lobby().rooms) == 1
    km.interrupt()
    km.until("The room is cancelled.")
    assert (km.end(), client.lobby().rooms, user.events("rooms")) == (130, [], [])


def test_the_lobby_leads_to_a_seat_and_to_a_game_to_watch(user, friend, client):
    assert "There is no public game now." in user.run("lobby").stdout
    waiting = client.create_room("dots", SMALL_BOARD, clock=HOUR, public=True, name="[red]Ana")
    playing = client.create_room("morris", clock=HOUR, public=True, name="Ion")
    client.join(playing.room.id)
    assert [line.split() for line in user.run("lobby").stdout.splitlines()] == [
        ["1", "join", "dots", "2x2,", "1h+0", "[red]Ana", "is", "waiting"],
        ["km", "join", f"'{link_to(client, waiting)}'"],
        ["2", "watch", "cube,", "1h+0", "Ion", "against", "Coral,", "0", "steps"],
        ["km", "watch", f"'{link_to(client, playing)}'"],
    ]
    assert [room["id"] for room in user.events("lobby", "cube")] == [playing.room.id]
    assert user.events("lobby", "classic") == []

    spectator = friend.prompt("lobby")
    spectator.until("> ")
    assert "type a number from the list" in spectator.ask("3")
    spectator.ask("2", "You are watching.")
    guest = user.prompt("lobby", KM_NAME="Bogdan")
    guest.until("> ")
    assert "[red]Ana" in guest.ask("1", "Gold to draw an edge")
    assert [seat.name for seat in client.room(waiting.room.id).seats] == ["[red]Ana", "Bogdan"]


def test_a_public_host_chooses_a_seat_a_clock_and_a_name(user, client):
    words = "host", "--public", "--seat", "coral", "--clock", "3d", "--opening", "swedish"
    km = user.prompt(*words, "--name", "Ana", KM_NAME="unused")
    assert "you  72:00:00 left" in km.until("> ")
    [listed] = client.lobby().rooms
    assert (listed.clock, listed.options["opening"]) == (Clock(3 * 86_400), "swedish")
    assert [seat.name for seat in listed.seats] == [None, "Ana"]
    km.ask("name Ana Maria", "Coral is now called Ana Maria.")
    client.join(listed.id, name="Ion")
    km.until("Gold has joined, as Ion.")
    km.ask("cancel", "can't be cancelled once both seats are taken")
    assert "The clocks run on" in km.ask("quit", f"#room={listed.id}'")
    assert km.end() == 0


def test_a_bad_name_or_clock_is_named(user):
    for words, code, message in [
        (["--name", "a\x1b[2J"], 1, "control character U+001B"),
        (["--name", "a\udcff"], 2, "the name is not text"),
        (["--clock", "8d"], 2, "a clock is from 1s+0 to 7d+86400"),
    ]:
        assert message in the_line(user.run("match", *words), code)
