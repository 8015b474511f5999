"""Long work yields, and input past the limit is refused early: both by counts, not by time."""

from itertools import pairwise

import pytest

from bench.server.long_game import long_game
from kmcore import (
    IllegalMoveError,
    InvalidMoveError,
    Morris,
    TooManyStepsError,
    read_record,
    write_record,
)
from kmcore.morris.joined_captures import split_captures
from kmcore.movetext import Movetext
from kmcore.record import decode_record_sliced, read_record_sliced, write_record_sliced
from kmcore.replay import play_sliced
from kmcore.review import review_sliced

STEPS = 6300


@pytest.fixture(scope="module")
def moves():
    return long_game(STEPS)


@pytest.fixture(scope="module")
def game(moves):
    game = Morris()
    game.play(moves)
    return game


def yields(work):
    return sum(1 for _ in work)


@pytest.mark.parametrize("spell", [list, " ".join])
def test_a_usual_game_does_not_yield(moves, spell):
    game = Morris()
    assert yields(play_sliced(game, spell(moves[:300]))) == 0
    assert yields(write_record_sliced(game, None)) == 0
    assert yields(read_record_sliced(write_record(game), None, None)) == 0


@pytest.mark.parametrize(
    ("spell", "most"),
    [
        (list, 1000),
        (" ".join, 1000),
        (lambda moves: " ".join(moves).lower(), 1000),
        (lambda moves: " ".join(moves).upper().replace("-", " - "), 200),
    ],
)
def test_no_slice_makes_many_steps(moves, spell, most):
    game = Morris()
    made = [0, *(len(game.moves) for _ in play_sliced(game, spell(moves))), STEPS]
    assert max(after - before for before, after in pairwise(made)) == most
    assert game.moves == moves


def test_records_and_reviews_are_sliced(game):
    record = write_record(game)
    assert read_record(record).moves == game.moves
    assert yields(read_record_sliced(record, None, None)) >= STEPS // 1000
    assert yields(write_record_sliced(game, None)) >= STEPS // 500
    assert yields(review_sliced(game, 0)) >= STEPS
    assert yields(decode_record_sliced(b"\x96" * 200_000)) >= 20


@pytest.mark.parametrize("tag", ['[a ""]', '[Game "morris"]'])
def test_tags_are_sliced(tag):
    assert yields(play_sliced(Morris(), tag * 10_000)) >= 40
    assert yields(read_record_sliced(tag * 10_000, "morris", None)) >= 40


def test_a_late_failure_or_an_early_close_takes_every_step_back(moves):
    game = Morris()
    game.play(moves[:10])
    before = game.state()
    with pytest.raises(IllegalMoveError) as caught:
        game.play([*moves[10:], moves[-1]])
    assert (caught.value.step, game.state()) == (STEPS + 1, before)
    work = play_sliced(game, moves[10:])
    while len(game.moves) == 10:
        next(work)
    work.close()
    assert game.state() == before


def test_tokenizing_and_splitting_stop_where_they_are_told():
    assert Movetext("a " * 130_000, 3).moves == ["a"] * 3
    assert split_captures(["a1" + "xb2" * 80_000, "c3"], 3) == ["a1", "xb2", "xb2"]
    assert split_captures(["a1"] * 50_000, 3) == ["a1"] * 3


@pytest.mark.parametrize("rest", [["a"] * 130_000, ["a1" + "xa1" * 4000]], ids=["words", "joined"])
@pytest.mark.parametrize("spell", [list, " ".join])
def test_too_many_steps_are_refused_before_any_is_made(moves, rest, spell):
    game = Morris()
    made = []
    with pytest.raises(TooManyStepsError):
        made.extend(len(game.moves) for _ in play_sliced(game, spell(moves + rest)))
    assert made in ([], [0], [0, 0])


@pytest.mark.parametrize(
    ("count", "error"), [(9999, IllegalMoveError), (10_000, TooManyStepsError)]
)
def test_the_limit_is_exact_for_joined_captures(count, error):
    with pytest.raises(error):
        Morris(board="classic").push("a1" + "xa1" * count)


def test_any_amount_of_space_may_stand_within_a_step():
    game, space = Morris(board="classic"), " " * 100_000
    game.play(["a1", "b2", "a4", f"{space}d2", f"a7{space}xb2{space}"])
    assert game.moves == ["a1", "b2", "a4", "d2", "a7", "xb2"]


def test_a_syntax_error_is_reported_before_what_it_may_have_caused():
    with pytest.raises(InvalidMoveError, match=r"step 3, .*never closed"):
        Morris(board="classic").play("a1 a1 {")
    with pytest.raises(InvalidMoveError, match="a tag is written"):
        read_record("a1 [Game morris]")


def test_a_subclass_of_str_is_a_move():
    class Text(str):
        pass

    game = Morris(board="classic")
    game.play(Text("A1 B2"))
    game.push(Text("A4"))
    assert game.moves == ["a1", "b2", "a4"]
