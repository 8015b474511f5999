import pytest

from kmcore import (
    Dots,
    GameOverError,
    InvalidMoveError,
    InvalidRecordError,
    Morris,
    new_game,
    read_record,
    write_record,
)
from kmcore.record import decode_record_sliced
from kmcore.slicing import run_to_end
from tests.record_files import DAMAGED, READABLE
from tests.samples import DATA, read_lines


def test_records_of_format_1_open_and_are_written_alike():
    dots = read_record((DATA / "dots-format-1.record").read_bytes())
    assert (dots.position, dots.start) == ("111111111111 1121 1", "100000000000 .... 2")
    assert write_record(dots) == (DATA / "dots-format-1.record").read_text()

    morris = read_record((DATA / "morris-format-1.record").read_bytes())
    assert morris.moves == ["a1", "b2", "a4", "d2", "a7", "xb2"]
    assert (morris.options.board, morris.options.protect_mills) == ("classic", False)
    assert write_record(morris, resigned=2) == (DATA / "morris-format-1.record").read_text()


@pytest.mark.parametrize("row", read_lines("morris-games.jsonl")[::4])
def test_a_record_replays_to_the_same_state(row):
    game = new_game("morris", row["options"], row.get("position"))
    game.play(row["moves"])
    assert read_record(write_record(game)).state() == game.state()


def test_an_unfinished_game_has_no_result_tag():
    assert write_record(Dots()) == '[Format "1"]\n[Game "dots"]\n[Rows "4"]\n[Cols "4"]\n\n*\n'


def test_a_finished_game_cannot_be_resigned():
    with pytest.raises(GameOverError):
        write_record(Dots(rows=1, cols=1, position="1111"), resigned=1)


def test_what_stands_beside_a_record_fills_in_but_never_overrides():
    game = read_record('[rows "2"] a1-b1', "dots", {"rows": 5, "cols": 3})
    assert (game.options.rows, game.options.cols) == (2, 3)
    assert isinstance(read_record('[Game "Morris"] Fa1', "dots", {"rows": 5}), Morris)


def test_the_steps_decide_the_state():
    game = read_record('[Game "dots"] [Result "1-0"] [Termination "resigned"] [X "y"] a1-b1 0-1')
    assert (game.result, game.turn) == (None, 2)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("a1-b1", "no Game tag"),
        ('[Format "2"] [Game "dots"]', "format '2', but lacks the tag"),
        ('[Format "3"] [Game "dots"]', "format '3'; only"),
        ('[Game "chess"]', "unknown game 'chess'"),
        ('[Game "dots"] [Rows "9"]', "option rows"),
        ('[Game "morris"] [ProtectMills "perhaps"]', "option protect_mills"),
        ('[Game "morris"] [ProtectMills "null"]', "null"),
        ('[Game "dots"] [Rows "2"] [Rows "3"]', "Rows tags that disagree"),
    ],
)
def test_an_unusable_record_names_its_cause(record, cause):
    with pytest.raises(InvalidRecordError, match=cause):
        read_record(record)


def test_a_malformed_tag_is_not_reported_as_a_missing_one():
    with pytest.raises(InvalidMoveError, match="a tag is written"):
        read_record("[Game dots]\na1-b1")


@pytest.mark.parametrize(("content", "text"), READABLE)
def test_a_file_in_any_usual_encoding(content, text):
    assert run_to_end(decode_record_sliced(content)) == text
    assert read_record(content, "dots").moves == ["a1-b1"]


@pytest.mark.parametrize("content", DAMAGED)
def test_a_file_cut_in_the_middle_of_a_character(content):
    with pytest.raises(InvalidRecordError, match="damaged"):
        read_record(content, "dots")


def test_a_stray_byte_in_a_step_is_not_dropped():
    with pytest.raises(InvalidMoveError, match="step 2"):
        read_record(b"a1-b1 a1\x81-a2", "dots")
