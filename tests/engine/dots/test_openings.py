import pickle

import msgspec
import pytest

from kmcore import (
    Dots,
    IllegalMoveError,
    InvalidMoveError,
    InvalidOptionsError,
    InvalidPositionError,
    read_record,
    write_record,
)
from tests.engine.dots.model import Model, across, up
from tests.samples import DATA


def drawn_at_first(rows, cols, opening):
    sides = [(0, 0)] if opening == "icelandic" else [(0, 0), (cols, rows)]
    horizontals = {across(x, y) for x in range(cols) for _, y in sides}
    return horizontals | {up(x, y) for y in range(rows) for x, _ in sides}


@pytest.mark.parametrize("opening", ["swedish", "icelandic"])
@pytest.mark.parametrize(("rows", "cols"), [(1, 2), (3, 1), (2, 3), (4, 4), (5, 7), (7, 7)])
def test_an_opening_draws_its_edges_for_nobody(rows, cols, opening):
    game = Dots(rows=rows, cols=cols, opening=opening)
    state = game.state()
    assert state.edges == dict.fromkeys(drawn_at_first(rows, cols, opening), 0)
    assert (state.turn, state.start, state.moves, state.boxes) == (1, None, [], {})
    with pytest.raises(IllegalMoveError, match="already drawn"):
        game.push("a1-b1")


@pytest.mark.parametrize("opening", ["swedish", "icelandic"])
def test_the_values_agree_with_plain_minimax(opening):
    model = Model(2, 3)
    model.drawn = dict.fromkeys(drawn_at_first(2, 3, opening), 0)
    hint = Dots(rows=2, cols=3, opening=opening).hint(20, time_ms=60_000)
    assert {step.move: step.score for step in hint.moves} == model.step_scores()


def test_an_opening_that_would_close_a_box_is_refused():
    with pytest.raises(InvalidOptionsError, match="swedish would close a box") as caught:
        Dots(rows=1, cols=1, opening="swedish")
    assert caught.value.field == "options.opening"
    assert len(Dots(rows=1, cols=1, opening="icelandic").legal_moves) == 2
    with pytest.raises(InvalidOptionsError, match="one of: empty, swedish, icelandic"):
        Dots(opening="french")


def test_a_position_must_have_the_edges_of_its_opening():
    game = Dots(opening="swedish")
    game.push("b2-c2")
    assert Dots(opening="swedish", position=game.position).position == game.position
    with pytest.raises(InvalidPositionError, match="the swedish opening has a5-b5 drawn"):
        Dots(opening="swedish", position=Dots(opening="icelandic").position)


def test_a_game_keeps_its_opening_in_records_and_copies():
    game = Dots(rows=7, cols=6, opening="icelandic")
    game.play("g7-g8 b2-c2")
    assert write_record(game) == (DATA / "dots-format-2.record").read_text()
    for twin in (read_record(write_record(game)), game.copy(), pickle.loads(pickle.dumps(game))):
        assert twin.state() == game.state()


def test_the_default_is_left_out():
    for game in (Dots(opening="empty"), read_record('[Game "dots"] [Opening "Empty"]')):
        assert game.options.opening == "empty"
        assert msgspec.to_builtins(game.options) == {"rows": 4, "cols": 4}
        assert "Opening" not in write_record(game)


def test_a_record_of_the_empty_opening_is_never_read_as_another():
    game = Dots()
    game.push("b2-c2")
    swedish = {"opening": "swedish"}
    assert read_record(write_record(game), "dots", swedish).state() == game.state()
    assert read_record("b2-c2", "dots", swedish).options.opening == "swedish"
    with pytest.raises(InvalidOptionsError, match="option opening"):
        read_record(write_record(game), "dots", {"opening": "french"})
    with pytest.raises(InvalidMoveError, match="missing Opening tag"):
        Dots(**swedish).play(write_record(game))
    with pytest.raises(InvalidMoveError, match="Opening tag"):
        Dots().play(write_record(Dots(**swedish)))
