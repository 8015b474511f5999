import pytest

from bench.load.calls import FailedError, RateLimitedError, ShedError, describe, refusal
from bench.load.checks import check_choice, check_hint, follow_room
from bench.load.positions import BOARDS, Position, positions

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


@pytest.mark.parametrize("board", ["classic", "cube"])
def test_morris_positions_cover_every_phase_and_captures(board):
    states = [BOARDS[board].start(position.text).state() for position in positions(board)[::7]]
    assert {state.phase[state.turn - 1] for state in states} == {"place", "move", "fly"}
    assert any(state.captures_owed for state in states)


def test_dots_positions_run_from_the_first_edge_to_the_last():
    assert {len(position.moves) for position in positions("dots")} == set(range(40))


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
    follow_room(game, room("a1-b1 b1-c1"), computer=2)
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
        follow_room(after("a1-b1"), sent, computer=2)


@pytest.mark.parametrize(
    ("status", "problem", "retry_after", "meaning"),
    [
        (503, {"code": "overloaded"}, "1", ShedError),
        (503, {"code": "overloaded"}, None, FailedError),
        (503, {"code": "store_unavailable"}, "1", FailedError),
        (503, None, "1", FailedError),
        (500, {"code": "overloaded"}, "1", FailedError),
        (429, None, None, RateLimitedError),
    ],
)
def test_only_a_deliberate_503_counts_as_shed(status, problem, retry_after, meaning):
    assert type(refusal(status, problem, retry_after)) is meaning


def test_an_error_is_one_short_line():
    text = describe(FailedError("\x1b[2J\n" + "x" * 1000))
    assert text.startswith("?[2J?x")
    assert len(text) == 200
