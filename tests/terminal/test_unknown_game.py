"""A server may have a game that this client has no view for."""

import httpx
import pytest

from kmclient import ApiError, BadReplyError, Client, Link, Spec
from tests.nim import nim_server
from tests.terminal.programs import the_line

UNKNOWN = "has the game 'nim', but this client does not"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with nim_server(tmp_path_factory.mktemp("nim")) as server:
        yield server


def test_the_client_lists_it_and_says_what_it_cannot_read(server):
    with Client(server.url) as client:
        assert [game.game for game in client.games()] == ["dots", "morris", "nim"]
        assert client.best_move(Spec("nim"), "hard").move == "2xRow"
        for ask in (lambda: client.state(Spec("nim")), lambda: client.board("nim")):
            with pytest.raises(BadReplyError, match=UNKNOWN):
                ask()
        with pytest.raises(ApiError, match="unknown game 'chess'"):
            client.board("chess")


def test_km_says_so_leaves_the_seat_free_and_plays_the_other_games(server, user):
    host = httpx.post(f"{server.url}/v1/rooms", json={"game": "nim"}).json()
    link = Link(server.url, host["room"]["id"], host["invite"])
    for command in ("join", "watch"):
        assert UNKNOWN in the_line(user.run(command, str(link)), 3)
    assert httpx.get(f"{server.url}/v1/rooms/{link.room_id}").json()["status"] == "waiting"
    assert len(user.events("play", typed="a1-b1\n")[-1]["moves"]) == 2
