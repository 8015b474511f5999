import json
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.client.stand_in import PASS, stand_in
from tests.terminal.programs import plain, the_line
from tests.terminal.rooms import HOUR, link_to
from tools.processes import free_port

MANUAL = (Path(__file__).parents[2] / "docs" / "terminal.md").read_text()
NASTY = "[bold red]x[/] :smile: \x1b]0;title\x07 \x1b[2J \x9b2J \u202e \r\nkm: more"
TAMED = "[bold red]x[/] :smile: ?]0;title"


@pytest.mark.parametrize("session", re.findall(r"```console\n\$ km (.*?)```", MANUAL, re.DOTALL))
def test_the_boards_in_the_manual(user, session):
    command, _, shown = session.partition("\n")
    assert user.run(*command.split()).stdout.lstrip("\n") == shown


def test_a_shared_node_is_on_each_of_its_faces(user):
    net = user.run("play", "cube", "--two-players", typed="Ra7\n").stdout.split("A new game")[1]
    assert net.count("●") == 3 + 1  # a corner, and Gold's card
    assert all(f" {face} " in net for face in "ULFRBD")


def test_the_cube_fits_a_standard_terminal(user):
    km = user.terminal("play", "cube", size=(80, 24))
    lines = plain(km.until("> ")).strip("\n").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert "to place a piece" in "".join(lines)


def test_colour_is_for_terminals_that_want_it(user):
    colour = re.compile(r"\x1b\[[0-9;]*m")
    assert colour.search(user.terminal("play", "dots").until("> "))
    assert not colour.search(user.terminal("play", "classic", NO_COLOR="1").until("> "))
    assert "\x1b" not in user.run("play", "cube").stdout


def test_a_terminal_without_unicode(user):
    ended = user.run("play", "classic", "--two-players", typed="a1 d1\n", PYTHONIOENCODING="ascii")
    assert " 1 X-----------O-----------." in ended.stdout
    assert "?" not in ended.stdout


def test_tab_completes_and_the_keyboard_ends_a_game(user):
    km = user.terminal("play", "--two-players", NO_COLOR="1")
    km.until("> ")
    km.type("e1\t")
    km.until("Gold plays e1-e2.")
    km.until("> ")
    km.press("\x04")
    assert km.end() == 0
    km = user.script("play", "--two-players")
    km.next("state", moves=["e1-e2"])
    km.interrupt()
    assert km.child.wait(10) == 130


def test_a_servers_text_stays_text(user, server):
    refusal = 422, json.dumps({"code": "new_code", "detail": NASTY}), {}
    step = {"move": "a1-b1", "score": 0, "proven": False, "pv": [], "reason": NASTY}
    hint = 200, json.dumps({"moves": [step], "degraded": False}), {}
    with stand_in(server, refusal, refusal, PASS, hint) as proxy:
        line = the_line(user.run("hint", KM_SERVER=proxy.url), 1)
        event = user.run("hint", "--json", KM_SERVER=proxy.url).stdout.strip()
        shown = user.run("hint", KM_SERVER=proxy.url).stdout.splitlines()[-1]
    assert json.loads(event)["detail"] == NASTY
    assert all(text.isprintable() for text in (line, event, shown))
    assert all(TAMED in text and text.endswith("km: more") for text in (line, shown))


def test_a_users_text_stays_text(user):
    assert TAMED in the_line(user.run("review", NASTY), 5)
    assert "is in [red]a?[2J." in user.run("play", typed="export [red]a\x1b[2J\n").stdout


@pytest.mark.full
def test_a_name_in_a_list_stays_text(user, server):
    """This server refuses such a name, but a link can lead to any other."""
    seats = [{"taken": True, "name": "\x1b[2J[red]\r\nx"}, {"taken": False, "name": None}]
    room = {"id": NASTY, "game": "dots", "options": {"rows": NASTY}, "status": "waiting"}
    room |= {"mode": "online", "clock": None, "seats": seats, "custom_start": False}
    pages = [
        {"rooms": rooms, "next": None} for rooms in ([room | {"steps": 0, "metadata": None}], [])
    ]
    with stand_in(server, *((200, json.dumps(page), {}) for page in pages)) as proxy:
        listed, command = user.run("lobby", KM_SERVER=proxy.url).stdout.splitlines()
    assert "?[2J[red]" in listed
    assert (listed + command).isprintable()


@pytest.mark.full
def test_a_timed_game_on_the_cube_opens_within_a_standard_terminal(user, client):
    host = client.create_room("morris", clock=HOUR, name="漢" * 30)
    km = user.prompt("join", link_to(client, host, host.invite), "--name", "Ana", size=(80, 24))
    lines = plain(km.until("> ")).splitlines()[-24:]
    assert "Gold" in lines[0]
    assert max(map(cell_len, lines)) <= 80


def test_a_server_that_is_down_is_one_line(user):
    url = f"http://127.0.0.1:{free_port()}"
    ended = user.run("--server", url, "play")
    assert the_line(ended, 3).startswith(f"km: can't reach the server at {url}")
    assert ended.stdout == ""


@pytest.mark.parametrize("words", ["play chess", "hint --deep", "--server ftp://h play"])
def test_a_wrong_command_line_is_one_line(user, words):
    assert the_line(user.run(*words.split()), 2).startswith("km: ")


def test_a_reader_that_stops_early(user):
    km = user.script("play")
    km.next("state")
    km.child.stdout.close()
    km.type("a1-b1")
    assert (km.end(), km.child.stderr.read()) == (141, b"")
