import json
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kmclient import Link, Spec
from tests.client.stand_in import LOSE, PASS, stand_in
from tests.terminal.programs import SMALL, plain, the_line
from tools.processes import Server

SAMPLE = (Path(__file__).parents[1] / "data" / "km-seat-format-1.json").read_text()


def token_of(user):
    [path] = user.home.glob("seats/*.json")
    return json.loads(path.read_text())["token"]


def meet(user, friend, *words):
    host = user.script("host", *words)
    links = host.next("seat")
    guest = friend.script("join", links["invite"])
    assert guest.next("seat")["seat"] == 2
    host.next("room", status="playing")
    return host, guest, links


@pytest.mark.parametrize(("game", "spec"), [("dots", Spec("dots")), ("cube", Spec("morris"))])
def test_a_whole_game_between_two_pipes_with_a_spectator(user, friend, client, game, spec):
    state, steps = client.state(spec), {1: [], 2: []}
    while state.turn:
        step = client.best_move(state.spec(), {1: "medium", 2: "easy"}[state.turn], seed=1).move
        steps[state.turn].append(step)
        state = client.state(state.spec([*state.moves, step]))
    host, guest, links = meet(user, friend, game)
    spectator = friend.script("watch", links["watch"])
    spectator.next("room", you=None)
    for km, player in [(host, 1), (guest, 2)]:
        km.type(*steps[player])
        km.child.stdin.close()
    # All three are read at once, since one that is not read stops when its pipe is full.
    with ThreadPoolExecutor() as pool:
        ends = pool.map(lambda km: km.next("room", status="finished"), [host, guest, spectator])
        assert [end["state"]["moves"] for end in ends] == [state.moves] * 3
    assert [km.end() for km in (host, guest, spectator)] == [0, 0, 0]


def test_requests_pause_and_resigning(user, friend):
    host, guest, _ = meet(user, friend, *SMALL)
    host.type("a1-b1", "hint", "undo")
    assert "no advice" in host.next("error")["detail"]
    while not guest.next("room")["request"]:
        pass
    guest.type("accept", "pause")
    assert host.next("room", status="paused")["state"]["moves"] == []
    host.type("resume", "resign", "export game", "rematch")
    while not guest.next("room", status="finished")["request"]:
        pass
    assert '[Result "0-1"]' in (user.folder / "game").read_text()
    guest.type("decline", "rematch")
    while (host.next("room")["request"] or {}).get("by") != 2:
        pass
    host.type("accept")
    assert guest.next("room", round=2)["status"] == "playing"


def test_a_link_returns_to_its_seat_and_the_older_terminal_is_told(user, friend):
    host, guest, links = meet(user, friend)
    host.type("a1-b1", "quit")
    assert host.end() == 0
    returned, seat = user.events("join", links["invite"])[:2]
    assert (seat["seat"], returned["state"]["moves"]) == (1, ["a1-b1"])
    assert friend.script("join", links["watch"]).next("seat")["seat"] == 2
    assert guest.next("error")["code"] == "replaced"
    assert guest.child.wait(10) == 4


def test_two_terminals_of_one_user_play_each_other(user):
    host, guest, _ = meet(user, user)
    host.type("a1-b1")
    assert guest.next("room", version=1)["you"] == 2


def test_a_game_outlives_a_restart(user, friend, tmp_path):
    with Server(tmp_path / "server") as server:
        host, guest, _ = meet(user, friend, "--server", server.url)
        server.kill()
        host.next("reconnecting")
        host.type("a1-b1")
        guest.next("reconnecting")
        guest.type("a1-a2")
        server.start()
        assert host.next("room", version=2)["state"]["moves"] == ["a1-b1", "a1-a2"]


def test_links_that_lead_nowhere(user, client):
    host = client.create_room("dots")
    room = host.room.id
    assert "not this room's" in the_line(user.run("join", str(Link(client.url, room, "x"))), 4)
    client.join(room, host.invite)
    for command, link, code, message in [
        ("join", Link(client.url, room, host.invite), 4, "the room is full"),
        ("join", Link(client.url, room), 4, "no invite"),
        ("watch", Link(client.url, "0" * 32), 4, "expired"),
        ("join", "hello", 2, "not a room's link"),
    ]:
        assert message in the_line(user.run(command, str(link)), code)


def test_a_seat_file_is_private_and_format_1_is_read(user, client):
    link = user.events("host")[1]["watch"]
    [path] = user.home.glob("seats/*.json")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    saved = json.loads(path.read_text())
    path.write_text(SAMPLE.replace("TOKEN", saved["token"]).replace("INVITE", saved["invite"]))
    assert user.events("join", link)[1]["invite"].endswith(saved["invite"])
    path.write_text(SAMPLE[:20])
    assert "is damaged" in the_line(user.run("join", link), 5)
    assert path.read_text() == SAMPLE[:20]


def test_a_join_whose_answers_are_all_lost_keeps_the_seat(user, client, server):
    host = client.create_room("dots")
    no_stream = 404, "", {}
    with stand_in(server, PASS, *[LOSE] * 50) as proxy:  # km looks at the room first
        link = str(Link(proxy.url, host.room.id, host.invite))
        assert "can't reach" in the_line(user.run("join", link), 3)
        assert client.room(host.room.id).status == "playing"
        proxy.plan[:] = [PASS, PASS, no_stream]
        user.run("join", link)
    assert client.join(host.room.id, token=token_of(user)).player == 2


def test_a_message_comes_above_what_is_being_typed(user, client):
    host = client.create_room("dots", require_presence=False)
    km = user.terminal("join", str(Link(client.url, host.room.id, host.invite)))
    km.until("> ")
    km.press("c1-")
    km.until("c1-")
    host.move("a1-b1")
    assert "Gold plays a1-b1." in plain(km.until("> c1-"))
    km.type("d1", "resign", "no")
    assert "Coral plays c1-d1." in plain(km.until("nothing was changed"))
    km.type("resign", "yes")
    km.until("Coral resigned")
    next(rooms := client.join(host.room.id, token=token_of(user)).watch())
    km.until("played from somewhere else")
    rooms.close()
    assert km.end() == 4
