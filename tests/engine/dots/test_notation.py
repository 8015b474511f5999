import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmcore import Dots, InvalidMoveError, InvalidPositionError, Result
from tests.engine.dots.positions import played, whole_games

junk = st.binary().map(lambda content: content.decode(errors="surrogateescape"))


@pytest.mark.parametrize("typed", ["A1-B1", "b1-a1", "a1b1", "B1A1", " a1 - b1\t", "a1\u2013b1"])
def test_edges_as_people_type_them(typed):
    assert played([typed]).moves == ["a1-b1"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "two dots"),
        ("a1", "two dots"),
        ("a1--b1", "two dots"),
        ("a1-b2", "not neighbours"),
        ("a1-a1", "not neighbours"),
        ("e5-f5", "from a1 to e5"),
        ("a0-a1", "from a1 to e5"),
    ],
)
def test_an_unreadable_edge_names_its_cause(typed, cause):
    with pytest.raises(InvalidMoveError, match=cause):
        played([typed])


@given(whole_games(), st.integers(0, 60))
def test_positions_round_trip(whole_game, count):
    rows, cols, moves = whole_game
    game = played(moves[:count], rows=rows, cols=cols)
    loaded = Dots(rows=rows, cols=cols, position=game.position)
    for fact in ("position", "turn", "legal_moves", "scores", "result"):
        assert getattr(loaded, fact) == getattr(game, fact)


def test_edges_alone_leave_closed_boxes_to_nobody():
    state = Dots(rows=1, cols=2, position="1010110").state()
    assert (state.position, state.start) == ("1010110 .. 1", "1010110 .. 1")
    assert (state.boxes, state.scores) == ({"a1": 0}, [0, 0])
    assert state.edges == {"a2-b2": 0, "a1-b1": 0, "a1-a2": 0, "b1-b2": 0}
    assert Dots(rows=1, cols=1, position="1111").result == Result(None, "all_boxes")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("", "EDGES OWNERS TURN"),
        ("0000 .", "EDGES OWNERS TURN"),
        ("000", "EDGES has 3 marks, but 1 by 1 boxes need 4"),
        ("0x00", "each mark of EDGES"),
        ("0000 .. 1", "OWNERS has 2 marks"),
        ("1111 3 1", "each mark of OWNERS"),
        ("0000 . 12", "TURN"),
        ("1110 2 1", "box a1 has an owner, but is still open"),
    ],
)
def test_an_invalid_position_names_its_cause(position, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Dots(rows=1, cols=1, position=position)


@given(junk | st.text("abcdef0123456- x"))
def test_any_text_is_a_legal_move_or_refused(text):
    game = Dots()
    try:
        game.push(text)
    except InvalidMoveError:
        assert game.moves == []
    else:
        assert game.moves[0] in Dots().legal_moves


@given(junk | st.from_regex(r"[01]{7}( [.12]{2} [0-3])?", fullmatch=True))
def test_any_text_is_a_playable_position_or_refused(text):
    try:
        game = Dots(rows=1, cols=2, position=text)
    except InvalidPositionError:
        return
    while game.turn:
        game.push(game.best_move().move)
    assert game.position.startswith("1111111")
