import re
from pathlib import Path

import pytest

from kmclient.terminal.views.games import VIEWS
from kmcore import GAMES
from tests.engine.record.files import NAMED, PLAYOK
from tests.terminal.programs import SMALL, the_line

ROOT = Path(__file__).parents[2]
RECORD = (ROOT / "tests" / "data" / "dots-format-1.record").read_text()


def test_a_hint_gives_its_reasons_in_words(user):
    output = user.run("hint", "dots", *SMALL, "a1b1", "a1a2", "--top", "1", "a2b2").stdout
    assert re.search(r"^b1-b2 +\S+  takes a box \(proven\)$", output, re.MULTILINE)
    assert "open chain of 1" in output
    output = user.run("hint", "cube", "Fa1 Bb2 Fa4", "--nodes", "2000").stdout
    assert "Gold threatens a mill at Fa7." in output


def test_a_hint_teaches_the_long_chain_rule(user):
    moves = "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 d1-e1 d2-e2 a3-b3 a4-b4 b3-c3"
    output = user.run("hint", "dots", "--rows", "3", "--cols", "4", moves).stdout
    assert "Gold has control. 1 long chain on the board." in output
    assert "With those to come, Gold wants an even number, and Coral an odd one." in output


def test_every_reason_of_the_engine_has_words():
    assert {name: set(view.reasons) for name, view in VIEWS.items()} == {
        name: set(GAMES[name].hint_reasons) for name in VIEWS
    }


def test_a_review_shows_the_step_that_decided(user):
    game = '[Game "dots"] [Rows "1"] [Cols "2"] a1b1 a1a2 a2b2 b1b2 b1c1 b2c2 c1c2'
    [review] = user.events("review", "-", typed=game)
    number = review["summary"]["deciding_step"]
    step = review["steps"][number - 1]
    output = user.run("review", "-", typed=game).stdout
    assert re.search(rf" {number}\. \w+ +{step['move']} .* blunder", output)
    assert re.search(
        rf"^ +{step['best']} \w+ .*\.$", output, re.M
    )  # its reason, on a line of its own
    assert f"Step {number} decided the game" in output
    assert "─" * (number - 1) + "!" in output
    assert output.endswith("Coral wins: 2 boxes to 0.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_record_however_it_was_saved(user, encoding):
    text = "{Piesă}\r\n" + RECORD.replace("c2-c3", "c2\u2013c3").replace("\n", "\r\n")
    (user.folder / "game").write_bytes(text.encode(encoding))
    [review] = user.events("review", "game")
    assert (review["steps"][0]["move"], len(review["steps"])) == ("c2-c3", 11)


def test_a_file_without_tags(user):
    (user.folder / "game").write_text("1. a1 2. d2")
    assert "no Game tag" in the_line(user.run("review", "game"), 1)
    [review] = user.events("review", "game", "--game", "classic", "--nodes", "500")
    assert len(review["steps"]) == 2


def test_files_that_cannot_be_read(user):
    assert "can't read missing" in the_line(user.run("review", "missing"), 5)
    assert "too large" in the_line(user.run("review", "/dev/zero"), 5)
    (user.folder / "game").write_bytes(RECORD.encode("utf-16")[:-1])
    assert "is damaged" in the_line(user.run("review", "game"), 5)


def test_one_game_of_a_file_is_picked_and_exported_with_its_tags(user):
    (user.folder / "games").write_text(PLAYOK + NAMED)
    assert "from 1 to 2, with --number" in the_line(user.run("review", "games"), 1)
    user.run("play", "--two-players", "--load", "games", "--number", "2", typed="b2\n")
    user.run("play", "--two-players", "classic", typed="export out\n")
    assert '[Event "Club night"]' in (user.folder / "out").read_text()
    [review] = user.events("review", "out", "--nodes", "500")
    assert [step["turn"] for step in review["steps"]] == [1, 2, 3, 4, 5, 5, 6]
