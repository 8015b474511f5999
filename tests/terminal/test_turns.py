"""The last turn in words, and the move list."""

import pytest

from kmclient import Spec
from kmclient.terminal.move_list import MoveList
from kmclient.terminal.views.turns import describe_turns
from tests.client.stand_in import PASS, stand_in

STRIP = Spec("dots", {"rows": 1, "cols": 3})
CLASSIC = Spec("morris", {"board": "classic"})
BOXES = "a1-b1 a1-a2 a2-b2 b1-c1 b2-c2 b1-b2 c1-c2 c1-d1"
MILL = "a1 b2 a4 d2 a7 xb2"


def after(client, start, moves):
    return client.state(Spec(start.game, start.options, moves=moves))


@pytest.mark.parametrize(
    ("start", "moves", "words"),
    [
        (STRIP, "a1-b1", "Gold plays a1-b1."),
        (STRIP, BOXES, "Coral takes 2 boxes with b1-b2 and c1-c2, then plays c1-d1."),
        (CLASSIC, "a1 b2 a4 d2 a7", "Gold closes a mill at a7."),
        (CLASSIC, MILL, "Gold closes a mill at a7 and takes b2."),
    ],
)
def test_the_last_turn_is_told_whole(client, start, moves, words):
    steps = client.history(after(client, start, moves).spec()).steps
    assert [line.plain for line in describe_turns(steps, start.game, len(steps) - 1)] == [words]


@pytest.mark.parametrize(("start", "moves"), [(STRIP, BOXES), (CLASSIC, f"{MILL} f2 b2")])
def test_the_move_list_agrees_with_the_server_forward_and_back(client, start, moves):
    move_list, steps = MoveList(client), moves.split()
    for length in [*range(len(steps) + 1), 2, len(steps)]:
        state = after(client, start, steps[:length])
        assert move_list.of(state) == client.history(state.spec()).steps


@pytest.mark.full
def test_a_resumed_game_tells_its_last_turn_and_lists_them_all(user):
    user.run("play", "--two-players", "classic", typed=MILL)
    output = user.run("play", "--two-players", "classic", typed="history\n").stdout
    assert "Gold closes a mill at a7 and takes b2.\nResuming at step 7." in output
    assert output.endswith("   4. Coral plays d2.\n   5. Gold closes a mill at a7 and takes b2.\n")


@pytest.mark.full
def test_a_game_goes_on_with_a_server_that_has_no_histories(user, server):
    user.run("play", "--two-players", typed="a1-b1\n")
    missing = 404, '{"code": "not_found", "detail": "no such route"}', {}
    with stand_in(server, PASS, PASS, missing) as older:
        ended = user.run("play", "--two-players", "--server", older.url)
    assert (ended.returncode, older.calls[2][1]) == (0, "/v1/history")
    assert "Played: a1-b1." in ended.stdout
