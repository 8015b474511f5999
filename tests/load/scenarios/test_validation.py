import pytest

from bench.load.outcomes import FailedError
from bench.load.scenarios.positions import BOARDS, Position
from bench.load.scenarios.validation import check_choice, check_hint, check_room

DOTS = BOARDS["dots"]


def after(moves):
    game = DOTS.start()
    game.play(moves)
    return game


OPENED = Position(["a1-b1"], after("a1-b1").position)


def step(move, *rest):
    return {"move": move, "pv": [move, *rest]}


def room(moves, **changes):
    game = after(moves)
    return {"state": {"moves": game.moves, "position": game.position, "turn": game.turn} | changes}


@pytest.mark.parametrize(
    "choice",
    [
        step("a1-b1"),
        step("z9-z8"),
        step("b1-c1", "b1-c1"),
        {"move": "b1-c1", "pv": ["c1-d1"]},
        {"move": "b1-c1", "pv": []},
    ],
)
def test_a_wrong_choice_fails(choice):
    check_choice(DOTS, OPENED, step("b1-c1", "c1-d1"))
    with pytest.raises(FailedError):
        check_choice(DOTS, OPENED, choice)


@pytest.mark.parametrize("moves", [[], ["b1-c1"], ["b1-c1", "b1-c1"], ["b1-c1", "a1-b1"]])
def test_a_wrong_hint_fails(moves):
    check_hint(DOTS, OPENED, 2, {"moves": [step("b1-c1"), step("c1-d1")]})
    with pytest.raises(FailedError):
        check_hint(DOTS, OPENED, 2, {"moves": [step(move) for move in moves]})


def test_a_room_is_followed_through_the_computers_steps():
    game = after("a1-b1")
    check_room(game, room("a1-b1 b1-c1"), computer=2)
    assert game.moves == ["a1-b1", "b1-c1"]


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        (room(""), "lost or changed"),
        (room("b1-c1"), "lost or changed"),
        (room("a1-b1 b1-c1 c1-d1"), "nobody made"),
        ({"state": {"moves": ["a1-b1", "a1-b1"]}}, "illegal"),
        (room("a1-b1", turn=1), "does not follow"),
        (room("a1-b1", position=DOTS.start().position), "does not follow"),
    ],
)
def test_a_wrong_room_fails(sent, error):
    with pytest.raises(FailedError, match=error):
        check_room(after("a1-b1"), sent, computer=2)
