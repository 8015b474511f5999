import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmcore import Dots, InvalidMoveError, Morris, MoveError, read_record


@pytest.mark.parametrize(
    "text",
    [
        "a1-b1 a1-a2 c3-d3",
        "\ufeffa1-b1,a1-a2;\tc3-d3,",
        "a1-b1\r\n\r\na1-a2\rc3-d3\n",
        "a1 - b1 a1\u2013 a2\u00a0D3C3",
        "1. a1-b1 2.a1-a2 3... c3-d3 1/2-1/2",
        "a1-b1 # not b1-c1 {\ra1-a2{nor\n# e1-e2}c3-d3 * # unfinished",
        '[Event "a \\"big\\" one; #1 {"]\n[ Round "2" ]\n\na1-b1 a1-a2 c3-d3\n1\u20130\n',
    ],
)
def test_a_list_as_people_write_it(text):
    game = Dots()
    game.play(text)
    assert game.moves == ["a1-b1", "a1-a2", "c3-d3"]


@pytest.mark.parametrize(
    ("text", "number", "cause"),
    [
        ("a1-b1 next a1-a2", 2, "'next'"),
        ("a1-b1 {a1-a2 c3-d3", 2, "never closed"),
        ("a1-b1 a1-a2 } c3-d3", 3, "'}'"),
        ("[Event unquoted]\na1-b1", 1, "a tag is written"),
        ("a1-b1 1-0 a1-a2", 2, "'a1-a2': nothing may follow"),
        ("a1-b1 2 a1-a2", 2, "'2'"),
        ("a1-b1\x00a1-a2", 1, r"\\x00"),
    ],
)
def test_anything_else_names_the_step_its_number_and_the_cause(text, number, cause):
    with pytest.raises(InvalidMoveError, match=f"step {number}, .*{cause}") as caught:
        Dots().play(text)
    assert caught.value.step == number


def test_joined_captures_count_as_steps():
    game = Morris(board="classic")
    with pytest.raises(MoveError) as caught:
        game.play("a1 b2 a4 d2 A7Xb2 a1")
    assert caught.value.step == 7


def test_a_syntax_error_is_numbered_after_joined_captures():
    game, text = Morris(board="classic"), "a1 b2 a4 d2 a7xb2 {never"
    with pytest.raises(InvalidMoveError, match=r"step 7, .*never closed"):
        game.play(text)
    assert game.moves == []
    with pytest.raises(InvalidMoveError, match=r"step 7, .*never closed"):
        read_record(text, "morris", {"board": "classic"})


@pytest.mark.parametrize(
    "filler", [" ", "-", " -", "- ", "1", "1 ", "[", "[a ", "{", "1" + " " * 999]
)
def test_long_junk_is_refused_in_a_short_message(filler):
    with pytest.raises(ValueError, match="step") as caught:
        Dots().play("?" + filler * (250_000 // len(filler)))
    assert len(str(caught.value)) < 200


@given(st.text('ab12-x \n#{}[]"*.,'))
def test_any_text_is_played_whole_or_not_at_all(text):
    game = Dots()
    try:
        game.play(f"e4-e5 {text}")
    except MoveError:
        assert game.moves == []
    else:
        assert game.moves[0] == "e4-e5"


@pytest.mark.parametrize("tag", ['Game "morris"', 'rows "3"', 'Position "100000000000"'])
def test_a_list_whose_tags_describe_another_game_is_refused(tag):
    game = Dots(rows=2, cols=2)
    with pytest.raises(InvalidMoveError, match="another game"):
        game.play(f"[{tag}] a1-b1")
    game.play('[Game "Dots"] [Rows "2"] [Position "000000000000"] [Board "oak"] a1-b1')
    assert game.moves == ["a1-b1"]
