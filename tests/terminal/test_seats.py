"""Getting back to a seat, and being told when there is none."""

import json
from pathlib import Path

import pytest

from kmclient import Client, Link
from kmclient.terminal.online.seats import seat_file
from tests.client.matches import API_KEY, SMALL
from tests.terminal.programs import the_line
from tests.terminal.rooms import link_to
from tools.processes import free_port

DATA = Path(__file__).parents[1] / "data"


def save_seat(user, link, sample, role, **secrets):
    text = (DATA / sample).read_text().replace("http://127.0.0.1:8000", link.server)
    for placeholder, value in {"ROOM": link.room_id, **secrets}.items():
        text = text.replace(placeholder, value)
    path = user.home / "seats" / seat_file(link, role).path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_seats_with_and_without_a_player_are_listed(user, client):
    host = client.create_room("dots", SMALL, name="Ana")
    guest = client.join(host.room.id, host.invite)
    link = Link(client.url, host.room.id)
    save_seat(user, link, "km-seat-format-1.json", "host", TOKEN=host.token)
    save_seat(user, link, "km-seat-format-1-player.json", "guest", TOKEN=guest.token)
    lines = [" ".join(line.split()[1:]) for line in user.run("rooms").stdout.splitlines()]
    assert sorted(lines[::2]) == [
        "playing dots 2x2 Ana against Coral, round 1",
        "their turn dots 2x2 against Ana, round 1",
    ]
    assert lines[1::2] == [f"join '{link}'"] * 2


@pytest.mark.full
def test_a_join_that_was_cut_off_is_repeated_with_its_name(user, client):
    host, key = client.create_room("dots"), "k" * 22
    client.join(host.room.id, host.invite, name="Ana", key=key)
    link = Link(client.url, host.room.id, host.invite)
    sample = "km-seat-format-1-joining.json"
    path = save_seat(user, link, sample, "guest", INVITE=host.invite, KEY=key)
    assert user.events("join", str(link), "--name", "Ion")[0]["you"] == 2
    kept = json.loads((DATA / "km-seat-format-1-player.json").read_text())
    assert json.loads(path.read_text()).keys() == kept.keys()


@pytest.mark.full
def test_the_list_leads_back_to_a_seat_on_a_server_that_needs_a_key(user, keyed):
    with Client(keyed.url, api_key=API_KEY) as site:
        host = site.create_room("dots", SMALL, require_presence=False, name="Ana")
        user.events("join", link_to(site, host, host.invite))
        host.move("a1-b1")
        km = user.prompt("rooms")
        assert "your turn" in km.until("against Ana")
        km.until("> ")
        km.ask("1", "Gold plays a1-b1.")
        km.ask("a2-b2", "Coral plays a2-b2.")
        assert site.room(host.room.id).state.moves == ["a1-b1", "a2-b2"]


@pytest.mark.full
def test_only_seats_in_rooms_that_are_gone_are_pruned_and_only_on_request(user, client):
    sample = "km-seat-format-1.json"
    gone = save_seat(user, Link(client.url, "0" * 32), sample, "host")
    away = save_seat(user, Link(f"http://127.0.0.1:{free_port()}", "1" * 32), sample, "host")
    damaged = gone.with_name("damaged.json")
    damaged.write_text("{")
    listed = user.run("rooms")
    assert "km rooms --prune would forget 1 seat" in listed.stdout
    assert "Not known: can't reach the server" in listed.stdout
    assert f"{damaged} is damaged" in listed.stderr
    assert gone.exists()
    assert "Forgot 1 seat" in user.run("rooms", "--prune").stdout
    assert set(user.home.glob("seats/*.json")) == {away, damaged}


@pytest.mark.full
@pytest.mark.parametrize("has_invite", [True, False])
def test_a_person_whose_seat_is_lost_watches_and_is_told_why(user, client, has_invite):
    host = client.create_room("dots", SMALL, require_presence=False)
    client.join(host.room.id, host.invite)
    link = link_to(client, host, host.invite if has_invite else None)
    assert f"no seat of it is saved in {user.home}" in the_line(user.run("join", link), 4)
    km = user.prompt("join", link)
    km.until("You are watching.")
    km.until(f"Both seats are taken, and neither is saved in {user.home}.")
    host.move("a1-b1")
    assert "Gold plays a1-b1." in km.until("You are watching.")
    host.resign()
    km.until(f"km review '{link_to(client, host)}'")
    assert km.end() == 0


@pytest.mark.full
def test_a_link_that_lost_its_invite_leaves_the_seat_free(user, client):
    host = client.create_room("dots")
    km = user.prompt("join", link_to(client, host))
    km.until("the link has no invite: put the host's whole link in quotes")
    assert (km.end(), client.room(host.room.id).status) == (4, "waiting")
