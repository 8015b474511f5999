import doctest
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from kmclient import ApiError, DotsState, MorrisState, Spec

SMALL = {"rows": 2, "cols": 2}


def test_the_games_and_their_boards(client):
    assert {game.game for game in client.games()} == {"dots", "morris"}
    assert len(client.board("dots", SMALL).edges) == 12
    assert len(client.board("morris").nodes) == 116
    assert len(client.board("morris", {"board": "classic", "protect_mills": False}).nodes) == 24


def test_states_and_records(client):
    dots = client.state(Spec("dots", moves="a1b1 a1a2 a2b2 b1b2"))
    assert isinstance(dots, DotsState)
    assert (dots.scores, dots.events[0].at) == ((0, 1), ["a1"])
    morris = client.state(Spec("morris", moves=["Ra1"]))
    assert isinstance(morris, MorrisState)
    assert morris.pieces == {"Fg1": 1}
    record = client.record(morris.spec(), resigned=2)
    assert '[Result "1-0"]' in record
    assert client.state(Spec(record=record)) == morris


def test_a_history_and_a_boards_levels(client):
    last = client.history(Spec("dots", moves="a1b1 a1a2 a2b2 b1b2")).steps[-1]
    assert (last.move, last.player, last.turn, last.events[0].at) == ("b1-b2", 2, 4, ["a1"])
    levels = client.levels("morris", {"board": "classic"})
    assert levels["easy"] < levels["medium"] < levels["hard"] == 20


def test_the_searches(client):
    spec = Spec("dots", SMALL, moves="a1b1 a1a2 a2b2")
    assert client.best_move(spec, "hard", seed=1).proven
    hint = client.hint(spec, 2, time_ms=10_000)
    assert (hint.moves[0].move, len(hint.moves)) == ("b1-b2", 2)
    assert hint.chains
    assert [step.player for step in client.review(spec).steps] == [1, 2, 1]
    assert client.hint(Spec("morris", moves="Fa1 Bb2 Fa4"), nodes=500).threats[0].at[0] == "Fa7"


def test_a_refusal_names_its_cause(client):
    with pytest.raises(ApiError, match="already drawn") as refusal:
        client.state(Spec("dots", moves="a1b1 a1b1"))
    assert (refusal.value.status, refusal.value.code, refusal.value.step) == (
        422,
        "illegal_move",
        2,
    )


def test_every_action_of_a_seat(client):
    host = client.create_room("dots", SMALL, seat=2)
    guest = client.join(host.room.id, host.invite)
    assert (host.player, guest.player) == (2, 1)
    assert client.join(host.room.id, token=guest.token).player == 1
    room = guest.move("a1b1", version=0)
    with pytest.raises(ApiError) as refusal:
        host.move("a1a2", version=0)
    assert refusal.value.code == "stale_version"
    assert client.room(room.id, token=host.token, after=room.seq - 1, wait=20).you == 2
    assert client.room(room.id, after=room.seq, wait=0.05).seq == room.seq
    assert (host.pause().status, guest.resume().status) == ("paused", "playing")
    assert host.accept(guest.undo().request.id).state.moves == []
    assert guest.decline(host.rematch().request.id).request is None
    assert host.resign().state.result.winner == 1


def test_a_room_against_the_computer(client):
    seat = client.create_room("dots", mode="computer", level="easy")
    assert (seat.invite, seat.room.level, seat.set_level("medium").level) == (
        None,
        "easy",
        "medium",
    )


@pytest.mark.parametrize("room_id", ["..", "../games", "a?b#c", "\udcff"])
def test_an_id_stays_an_id(client, room_id):
    with pytest.raises(ApiError) as refusal:
        client.room(room_id)
    assert refusal.value.code == "not_found"


def test_a_state_from_a_server_without_undo_to(client):
    fields = msgspec.to_builtins(client.state(Spec("dots", moves="a1b1")))
    assert fields.pop("undo_to") == (0, None)
    assert msgspec.convert(fields, DotsState).undo_to == (None, None)


def test_the_client_is_thin():
    code = "import sys, kmclient.terminal.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name in ("kmclient", "kmcore", "kmserver")} == {"kmclient"}


def test_the_manuals_example(server):
    page = (Path(__file__).parents[2] / "docs" / "terminal.md").read_text()
    page = page.replace("http://127.0.0.1:8000", server.url)
    example = doctest.DocTestParser().get_doctest(page, {}, "terminal.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed
