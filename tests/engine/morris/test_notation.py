import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmcore import (
    IllegalMoveError,
    InvalidMoveError,
    InvalidOptionsError,
    InvalidPositionError,
    Morris,
    MoveError,
    Result,
)
from tests.engine.morris.positions import LAYOUTS, classic, cube, position

FACES = LAYOUTS["cube"].faces


def test_a_shared_node_is_read_under_any_name_and_written_under_one():
    for alias, name in LAYOUTS["cube"].aliases.items():
        game = Morris()
        game.push(alias.swapcase())
        assert game.moves == [name]


@pytest.mark.parametrize(
    "typed", ["g4-g7xb2", "G4G7XB2", " g4 \u2013 g7 xb2 ", "g4 - g7 xb2", "g4g7xB2"]
)
def test_steps_as_people_type_them(typed):
    game = classic("a7 d7 g4 a1", "b2 c3 e5 f6")
    game.push(typed)
    assert game.moves == ["g4-g7", "xb2"]


@pytest.mark.parametrize(
    ("board", "move", "cause"),
    [
        ("cube", "d2", "starts with its face"),
        ("cube", "Fd4", "no node Fd4"),
        ("cube", "Qa1", "no node Qa1"),
        ("classic", "Fa1", "no node fa1"),
        ("classic", "a1-a2", "no node a2"),
        ("classic", "", "is written like"),
        ("classic", "x a1", "is written like"),
        ("classic", "xa1-a4", "is written like"),
    ],
)
def test_unreadable_steps(board, move, cause):
    with pytest.raises(InvalidMoveError, match=cause):
        Morris(board=board).push(move)


@pytest.mark.parametrize(
    ("fields", "move", "cause"),
    [
        ({"hands": (1, 1)}, "b2", "b2 is taken"),
        ({"hands": (1, 1)}, "a1-a4", "must place every piece"),
        ({}, "a4", "no piece left to place"),
        ({}, "b2-d2", "player 1 has no piece on b2"),
        ({}, "a7-d7", "d7 is taken"),
        ({}, "a1-a1", "a1 is taken"),
        ({}, "a1-g1", "no line leads from a1 straight to g1"),
        ({}, "xf6", "no capture is owed"),
        ({"owed": 1}, "a1-a4", "must capture first"),
        ({"owed": 1}, "xa1", "player 2 has no piece on a1"),
        ({"owed": 1}, "xb4", "b4 is in a mill"),
    ],
)
def test_illegal_steps_name_their_cause(fields, move, cause):
    game = classic("a7 d7 g4 a1", "b2 b4 b6 f6", **fields)
    with pytest.raises(IllegalMoveError, match=cause):
        game.push(move)
    assert game.moves == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "NODES TURN"),
        ("." * 23 + " 1 9 9 0 0", "23 marks"),
        ("." * 12 + "x" + "." * 11 + " 1 9 9 0 0", "each mark"),
        ("." * 24 + " 0 9 9 0 0", "TURN"),
        ("." * 24 + " 1 -1 9 0 0", "HAND1"),
        ("." * 24 + " 1 9 \u0669 0 0", "HAND2"),
        ("." * 24 + " 1 9 9 0 " + "9" * 5000, "QUIET"),
        ("." * 24 + " 1 9 65545 0 0", "player 2 has 65545 pieces"),
        ("1" + "." * 23 + " 1 9 9 0 0", "player 1 has 10 pieces"),
        ("222222" + "." * 18 + " 1 9 3 5 0", "at most 4"),
        ("2" + "." * 23 + " 1 9 8 2 0", "more than the enemy has"),
        ("." * 24 + " 1 2 2 0 0", "both players have lost"),
    ],
)
def test_invalid_positions_name_their_cause(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Morris(board="classic", position=text)


def test_endings_are_checked_on_a_loaded_position():
    assert cube(FACES["F"], "", turn=2, hands=(0, 9)).result == Result(1, "ko")
    assert classic("a1 a4", "b2 b4 c3").result == Result(2, "too_few_pieces")
    assert classic("a1 a7 g1 g7", "a4 d1 d7 g4").result == Result(2, "blocked")
    assert classic("a1 a4 c3", "b2 b4 c4", quiet=250).result == Result(None, "no_progress")
    assert classic("a1 a4 a7", "b2 b4", owed=1).state().captures_owed == 0
    with pytest.raises(InvalidPositionError, match="both players have lost"):
        Morris(position=position("cube", FACES["F"], FACES["B"]))


@pytest.mark.parametrize("options", [{"board": "torus"}, {"protect_mills": 1}, {"board": []}])
def test_bad_options(options):
    with pytest.raises(InvalidOptionsError):
        Morris(**options)


@given(st.text() | st.text("FRxXabd1247- \u2013") | st.binary().map(lambda b: b.decode("latin-1")))
def test_any_text_is_a_move_or_a_clear_error(text):
    game = Morris()
    try:
        game.push(text)
    except MoveError:
        assert game.moves == []
    else:
        assert game.moves[0] in LAYOUTS["cube"].nodes


@given(
    st.text()
    | st.builds(
        "{} {} {} {} {} {}".format,
        st.text("..12", min_size=24, max_size=24),
        st.integers(1, 2),
        *[st.integers(0, 3) | st.integers()] * 4,
    )
)
def test_any_text_is_a_playable_position_or_a_clear_error(text):
    try:
        game = Morris(board="classic", position=text)
    except InvalidPositionError:
        return
    assert bool(game.legal_moves) != bool(game.result)
    for move in game.legal_moves:
        game.push(move)
        game.pop()
    assert game.position == game.start
