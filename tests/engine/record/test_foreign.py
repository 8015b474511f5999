import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmcore import (
    Dots,
    GameError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    InvalidRecordError,
    Morris,
    read_record,
    read_records,
    write_record,
)
from tests.engine.record.files import (
    CLASSIC,
    MILL_GAME,
    MILL_GAMES,
    NAMED,
    OLD_FEN,
    PLACING_FEN,
    PLAYOK,
    SLIDING_FEN,
    TWO_GAMES,
)

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: ("\n\n " + text.replace(" ", "  ").replace("\n", " \n") + "\n").encode(),
}
saved_as = pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)


def refusal(record, *beside, **keywords):
    with pytest.raises(GameError) as caught:
        read_record(record, *beside, **keywords)
    return caught.value


@saved_as
@pytest.mark.parametrize("text", MILL_GAMES.values(), ids=MILL_GAMES)
def test_the_mill_game_however_it_is_written_and_saved(text, save):
    assert read_record(save(text), *CLASSIC).moves == MILL_GAME


@pytest.mark.parametrize("beside", [(), ("dots", {"rows": 3}), ("morris", {"board": "cube"})])
@pytest.mark.parametrize("text", [NAMED, PLAYOK])
def test_another_programs_tags_name_the_game(text, beside):
    assert read_record(text, *beside).moves == MILL_GAME


@saved_as
@pytest.mark.parametrize(
    ("text", "start", "moves"),
    [
        (
            f'[FEN "{PLACING_FEN}"]\n[SetUp "1"]\n\n3. g4 d6',
            "1....2...1..........2... 1 7 7 0 0",
            2,
        ),
        (f'[FEN "{SLIDING_FEN}"]\n\n1. g4-g1xd5', "1....21..1..2..2....2.1. 1 0 0 0 0", 2),
        (OLD_FEN, "1....21..1..2..2....2.1. 2 0 0 0 3", 0),
    ],
)
def test_a_fen_is_where_the_game_starts(text, start, moves, save):
    game = read_record(save(text))
    assert (game.start, len(game.moves)) == (start, moves)


def test_a_fen_is_a_position_too_and_may_owe_a_capture():
    assert Morris(board="classic", position=OLD_FEN).start.endswith(" 2 0 0 0 3")
    owing = "********/*@*****@/***OOO** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3"
    assert Morris(board="classic", position=owing).legal_moves == ["xb6", "xf6"]
    with pytest.raises(InvalidPositionError, match="set the option board to classic"):
        Morris(position=OLD_FEN)


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "fen_malformed"),
        (OLD_FEN[:-5], "fen_malformed"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "fen_malformed"),
        (OLD_FEN.replace("@**@", "@*X@"), "fen_other_rules"),
        (f"{PLACING_FEN} c:w-0-|b-0-", "fen_other_rules"),
        (f"{OLD_FEN} moves g4", "fen_has_more"),
        (OLD_FEN.replace("4 0 4", "5 0 4"), "fen_miscounted"),
        (PLACING_FEN.replace("p p 2 7 2 7 0 0", "p r 2 7 2 7 0 1"), "fen_miscounted"),
        (PLACING_FEN.replace("2 7 2 7", "2 10 2 10"), "too_many_pieces"),
    ],
)
def test_a_fen_that_we_cannot_play_is_refused(fen, cause):
    assert refusal(f'[FEN "{fen}"] *', *CLASSIC).cause == cause


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ('[Variant "Twelve Men\'s Morris"]', "other_game"),
        ('[Variant "Custom"]', "custom_rules"),
        ('[Site "PlayOK"] [GameType "70,1"]', "other_game"),
        ('[SetUp "1"]', "start_missing"),
        ('[Variant "standard_9mm"] [Board "cube"]', "tags_disagree"),
        ('[Variant "standard_9mm"] [Game "dots"]', "tags_disagree"),
        (f'[FEN "{OLD_FEN}"] [Position "{"." * 24} 1 9 9 0 0"]', "tags_disagree"),
    ],
)
def test_no_tag_that_changes_the_game_is_passed_over(tags, cause):
    assert refusal(f"{tags}\n\n1. g1 a4", *CLASSIC).cause == cause


@pytest.mark.parametrize("tag", [f'[FEN "{OLD_FEN}"]', '[Variant "Lasker Morris"]', '[SetUp "1"]'])
def test_nor_is_it_in_a_move_list(tag):
    game = Morris(board="classic")
    with pytest.raises(InvalidMoveError, match="give the text as a record"):
        game.play(f"{tag} g1")
    game.play(NAMED)


@pytest.mark.parametrize("beside", [(), ("dots",), CLASSIC])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"game": "dots", "moves": ["a1-b1", "a1-a2"]}', "json_record"),
        ('{"options": {"rows": 3}, "moves": "a1-b1"}', "json_record"),
        ('[\n "a1-b1"\n]', "json_record"),
        ("", "no_game"),
        ("# only\n{comments}\n", "no_game"),
        ("Point 21\nPoint 3\n", "unknown_format"),
        ("0 1000 1000\n+-+ +\n|\n+ + +\n", "unknown_format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not_text"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + b"\x01 \x02" * 20_000, "not_text"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "damaged_text"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_what_is_no_record_is_refused_as_such(content, cause, beside):
    error = refusal(content, *beside)
    assert (type(error), error.cause) == (InvalidRecordError, cause)
    assert str(error).isascii()
    assert ("Sanmill" in str(error)) == (cause not in ("no_game", "damaged_text"))


def test_json_is_no_comment_in_a_move_list_either():
    with pytest.raises(InvalidMoveError, match="this is JSON"):
        Dots().play('{"moves": ["a1-b1"]}')


@saved_as
@pytest.mark.parametrize(
    "text",
    [
        TWO_GAMES,
        "1. a1 b6\n\n1. g7 c3",
        "a1 b6 1-0\n1. g7 c3 *",
        "a1 b6\n\n1. g7 c3",
        'a1 b6 [White "C"] [Black "D"] g7 c3',
        '[White "A"] a1 b6 [White "B"] g7 c3',
        'a1 b6 * [Black "B"] g7 c3',
    ],
)
def test_two_games_are_never_joined(text, save):
    games = [["a1", "b6"], ["g7", "c3"]]
    assert [game.moves for game in read_records(save(text), *CLASSIC)] == games
    assert read_record(save(text), *CLASSIC, number=2).moves == games[1]
    error = refusal(save(text), *CLASSIC)
    assert (error.cause, error.values) == ("several_games", {"count": 2})
    assert refusal(save(text), *CLASSIC, number=3).cause == "no_such_number"
    with pytest.raises(InvalidMoveError, match=r"step 3, .*another game begins"):
        Morris(board="classic").play(text)


def test_each_game_of_a_file_has_its_own_tags():
    text = write_record(Dots(rows=2)) + PLAYOK + NAMED + f'[Event "next"] [FEN "{OLD_FEN}"]'
    games = read_records(text)
    assert [(game.name, len(game.moves), bool(game.start)) for game in games] == [
        ("dots", 0, False),
        ("morris", 6, False),
        ("morris", 6, False),
        ("morris", 0, True),
    ]


def test_a_game_with_no_steps_lends_its_start_to_no_neighbour():
    alone = f'[Event "one"] [FEN "{OLD_FEN}"]\n\n'
    for text, starts in ((alone + NAMED, [True, False]), (NAMED + alone[14:], [False, True])):
        assert [bool(game.start) for game in read_records(text)] == starts


def test_a_game_does_not_lose_the_tags_that_may_be_meant_for_it():
    text = '[Game "dots"] [Rows "2"]\n1. a1-b1 *\n1. a1-a2 *'
    assert refusal(text, "dots", number=2).cause == "game_lacks_tags"


def test_a_variant_names_the_rules_too():
    assert read_record(NAMED, "morris", {"protect_mills": False}).options.protect_mills


def test_an_error_gives_the_game_the_step_the_turn_and_the_line():
    error = refusal(NAMED + "\n" + NAMED.replace("*", "\r\nb2 a1"), number=2)
    assert str(error) == "game 2: step 8, 'a1': a1 is taken (turn 7, on line 10)"
    assert error.values == {"node": "a1", "move": "a1", "turn": 7, "line": 10, "number": 2}
    assert pickle.loads(pickle.dumps(error)).values == error.values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a1 ? b6", "step_spelling"),
        ("a1 (xb6) d1", "capture_in_brackets"),
        ('a1 {open *\n[Event "two"] g7 {c} c3', "unclosed_comment"),
        ("a1 (b6 d1", "unclosed_variation"),
        ("a1 b6) d1", "step_spelling"),
    ],
)
def test_a_lone_glyph_or_bracket_is_not_dropped(text, cause):
    error = refusal(text, *CLASSIC)
    assert (error.step, error.cause) == (2, cause)


def test_a_step_after_a_repetition_is_told_where_the_game_was_drawn():
    placing = "a1 g7 c3 e5 b6 f2 d5 d3 g4 a4 d2 d6 e3 c5 b4 f4 e4 c4"
    with pytest.raises(IllegalMoveError, match=r"step 27, .*step 26 drew by repetition"):
        read_record(placing + " a1-d1 g7-d7 d1-a1 d7-g7" * 2 + " a1-d1", *CLASSIC)


def test_names_date_and_event_survive_an_import_and_an_export():
    header = '[Event "A \\"big\\" one"] [Date "2026.03.11"] [White "Żaneta"] [Black "C:\\\\x"]\n'
    game = read_record(header + PLAYOK)
    tags = {"Event": 'A "big" one', "Site": "PlayOK", "Date": "2026.03.11"}
    assert game.tags == tags | {"Player1": "Żaneta", "Player2": "C:\\x"}
    for twin in (read_record(write_record(game)), game.copy(), pickle.loads(pickle.dumps(game))):
        assert twin.state() == game.state()


def test_no_tag_that_is_written_can_change_the_game():
    game = Dots()
    game.tags["Event"] = 'x"]\n[Rows "2"] a1-b1 \\'
    assert read_record(write_record(game)).position == game.position
    game.tags["Rows"] = "2"
    with pytest.raises(InvalidRecordError, match="unknown tag 'Rows'"):
        write_record(game)


PIECES = [*MILL_GAMES.values(), OLD_FEN, f'[FEN "{PLACING_FEN}"]', '[Game "dots"]', "1.", "22"]


@given(st.lists(st.sampled_from(PIECES) | st.text('a1b6x-(){}[]"$!?*. \n\\'), max_size=5))
def test_any_text_is_refused_with_a_cause_or_gives_games_that_survive_writing(pieces):
    try:
        games = read_records(" ".join(pieces), *CLASSIC)
    except GameError as error:
        cause = error.cause
    else:
        cause = "none"
        again = read_records("".join(map(write_record, games)))
        assert [game.state() for game in again] == [game.state() for game in games]
    assert cause
