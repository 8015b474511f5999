import json
import shutil
import stat
from pathlib import Path

import pytest

from tests.terminal.programs import SMALL, the_line

DATA = Path(__file__).parents[1] / "data"
SAMPLE = (DATA / "km-save-format-1.json").read_text()


def save_for(user, content):
    path = user.home / "saves" / "classic-computer.json"
    path.parent.mkdir(parents=True)
    path.write_text(content)
    return path


def test_each_board_and_mode_has_its_own_save(user):
    played = user.events("play", typed="a1-b1\n")[-1]["moves"]
    user.events("play", "--two-players", typed="c1-d1\n")
    user.events("play", "cube", "--two-players", typed="Fa1\n")
    assert user.events("play")[0]["moves"] == played
    assert user.events("play", "--two-players")[0]["moves"] == ["c1-d1"]
    assert user.events("play", "classic", "--two-players")[0]["moves"] == []


def test_format_1_resumes_and_the_owed_reply_is_played(user):
    path = save_for(user, SAMPLE)
    resumed, replied = user.events("play", "classic")
    assert (resumed["moves"], resumed["level"]) == (["a1", "d2", "a4"], "medium")
    assert resumed["thinking_ms"][0] == 4200
    assert replied["moves"][-1] == "a7"
    assert json.loads(path.read_text()).keys() == json.loads(SAMPLE).keys()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_format_2_keeps_the_side_and_a_resignation(user):
    path = save_for(user, (DATA / "km-save-format-2.json").read_text())
    assert user.run("review", "--nodes", "500").stdout.endswith("Gold wins: Coral resigned.\n")
    new = user.events("play", "classic")[0]
    assert (new["moves"], new["computer"], new["strength"]) == ([], 1, 3)
    assert json.loads(path.read_text())["format"] == 2


@pytest.mark.full
def test_format_2_is_written_only_where_format_1_would_mislead(user):
    path = save_for(user, SAMPLE)
    for typed, expected in [("level 3", 1), ("resign", 2), ("", 1), ("new coral", 2)]:
        user.events("play", "classic", typed=typed)
        assert json.loads(path.read_text())["format"] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is damaged"),
        (SAMPLE[:40], "is damaged"),
        (SAMPLE.replace('"a4"', '"a1"'), "is damaged (step 3"),
        ('{"format": 3, "games": []}', "is from a newer km"),
    ],
    ids=["empty", "cut short", "illegal", "newer"],
)
def test_an_unusable_save_is_named_and_left_alone(user, content, message):
    path = save_for(user, content)
    assert f"{path} {message}" in the_line(user.run("play", "classic", "--new", typed="a1\n"), 5)
    assert path.read_text() == content


def test_only_new_replaces_an_unfinished_game(user):
    shutil.copy(DATA / "morris-format-1.record", user.folder / "game")
    path = save_for(user, SAMPLE)
    for other in (["--load", "game"], ["--no-protect-mills"]):
        assert "add --new" in the_line(user.run("play", "classic", *other), 1)
    assert path.read_text() == SAMPLE
    assert user.events("play", "--load", "game", "--new")[0]["moves"][-1] == "xb2"


def test_a_game_is_open_once_and_survives_a_kill(user):
    km = user.script("play", "--two-players", *SMALL)
    km.type("a1-b1")
    km.next("state", moves=["a1-b1"])
    assert "another terminal" in the_line(user.run("play", "--two-players"), 5)
    km.child.kill()
    km.end()
    assert user.events("play", "--two-players")[0]["moves"] == ["a1-b1"]


def test_a_home_that_cannot_be_written(user):
    user.home.write_text("a file, not a folder")
    assert "can't write" in the_line(user.run("play"), 5)
