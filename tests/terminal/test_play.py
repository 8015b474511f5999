import time

import pytest

from kmclient import Spec
from tests.terminal.programs import SMALL, the_line
from tools.processes import Server

TWO = ("play", "--two-players")
MILL = "a1\nb2\na4\nd2\na7\n"


@pytest.mark.parametrize(
    ("game", "level"), [("dots", "hard"), ("classic", "medium"), ("cube", "easy")]
)
def test_a_whole_game_against_the_computer(user, client, game, level):
    km = user.script("play", game, "--level", level, "--seed", "1", "--nodes", "2000")
    while not (state := km.next("state"))["result"]:
        if state["turn"] == 1:
            spec = Spec(state["game"], state["options"], moves=state["moves"])
            km.type(client.best_move(spec, "medium", seed=1).move)
    km.type("export game.txt")
    assert km.end() == 0
    replayed = client.state(Spec(record=(user.folder / "game.txt").read_text()))
    assert (replayed.moves, replayed.result.reason) == (state["moves"], state["result"]["reason"])
    assert user.events("play", game)[0].items() >= {"moves": [], "level": level}.items()


def test_a_whole_game_of_two_from_a_pipe(user):
    typed = "\ufeffA1B1\r\n\r\n# a comment\r\na2 - a1\r\na2-b2 b1-b2\r\n"
    ended = user.run(*TWO, "--rows", "1", "--cols", "1", typed=typed)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout.endswith("Coral wins: 1 box to 0.\n")


def test_the_largest_board_with_an_opening_is_saved_and_resumed(user):
    largest = (*TWO, "--rows", "7", "--cols", "7")
    output = user.run(*largest, "--opening", "icelandic", typed="g8-h8\n").stdout
    assert "Gold plays g8-h8." in output
    [resumed] = user.events(*TWO)
    assert (resumed["moves"], resumed["options"]["opening"]) == (["g8-h8"], "icelandic")
    assert "add --new" in the_line(user.run(*largest, "--opening", "empty"), 1)
    user.run(*largest, "--new", typed="a1-b1\n")
    assert user.events(*largest, "--opening", "empty")[0]["moves"] == ["a1-b1"]


def test_a_mistyped_step_is_one_line_and_the_game_goes_on(user):
    ended = user.run(*TWO, typed="a1-z9\na1-b1\n")
    assert the_line(ended, 1).startswith("km: step 1, 'a1-z9'")
    assert "Gold plays a1-b1." in ended.stdout


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("undo", "nothing to undo"),
        ("level best", "easy, medium, hard"),
        ("export", "export FILE"),
        ("a1-b1 a1-a2", "step 1"),  # that would play the computer's step too
        ("\udcff\0", "step 1"),
    ],
)
def test_what_is_refused_changes_nothing(user, typed, message):
    ended = user.run("play", typed=typed)
    assert message in the_line(ended, 1)
    assert "plays" not in ended.stdout


def test_undo_takes_the_computers_reply_back_too(user):
    states = user.events("play", typed="a1-b1\nundo\n")
    assert [len(state["moves"]) for state in states] == [0, 1, 2, 0]


def test_undo_takes_a_capture_back_with_its_move(user):
    *_, captured, undone = user.events(*TWO, "classic", typed=MILL + "xb2\nundo\n")
    assert (captured["moves"][-1], undone["moves"]) == ("xb2", ["a1", "b2", "a4", "d2"])


def test_a_pause_blocks_the_board_and_stops_the_clock(user):
    km = user.script(*TWO)
    km.next("state")
    time.sleep(0.1)
    km.type("pause", "a1-b1")
    stopped = km.next("state", paused=True)["thinking_ms"]
    assert km.next("error")["code"] == "paused"
    time.sleep(0.1)
    km.type("resume")
    assert km.next("state", paused=False)["thinking_ms"] == stopped
    assert stopped[0] >= 100
    assert stopped[1] == 0


def test_the_level_changes_and_a_new_game_keeps_it(user):
    *_, before, changed, new = user.events("play", *SMALL, typed="a1-b1\nlevel HARD\nnew\n")
    assert (before["level"], changed["level"], changed["moves"]) == (
        "medium",
        "hard",
        before["moves"],
    )
    assert (new["level"], new["moves"], new["options"]["rows"]) == ("hard", [], 2)


def test_a_strength_is_saved_with_the_game_and_can_be_changed(user):
    assert "computer, strength 15" in user.run("play", "--strength", "15", typed="a1-b1\n").stdout
    resumed, lower, named = user.events("play", typed="level 2\nlevel medium\n")
    assert len(resumed["moves"]) == 2
    opponents = [(each["strength"], each["level"]) for each in (resumed, lower, named)]
    assert opponents == [(15, "hard"), (2, "easy"), (None, "medium")]
    assert "invalid choice" in user.run("play", "--strength", "21").stderr


def test_a_hint_and_the_legal_steps_at_the_prompt(user):
    *_, hint, moves = user.events(*TWO, "classic", "--nodes", "500", typed=MILL + "hint\nmoves\n")
    assert {step["move"] for step in hint["moves"]} == set(moves["legal"]) == {"xb2", "xd2"}


def test_an_export_overwrites_nothing(user):
    (user.folder / "notes").write_text("mine")
    assert "exists" in the_line(user.run("play", typed="export notes\n"), 1)
    assert (user.folder / "notes").read_text() == "mine"


def test_a_person_plays_on_once_the_server_is_back(user, tmp_path):
    with Server(tmp_path / "server") as server:
        km = user.terminal(*TWO, "--server", server.url, NO_COLOR="1")
        km.until("> ")
        server.kill()
        km.type("a1-b1")
        km.until("km: can't reach the server")
        server.start()
        km.type("a1-b1", "quit")
        km.until("Gold plays a1-b1.")
        assert km.end() == 0


@pytest.mark.full
def test_resigning_asks_first_and_ends_the_game_for_good(user):
    km = user.prompt(*TWO, *SMALL)
    km.until("> ")
    km.ask("a1-b1")
    assert "Resign this game as Coral?" in km.ask("resign")
    assert "nothing was changed" in km.ask("no")
    km.ask("resign")
    assert "Gold wins: Coral resigned." in km.ask("yes")
    for refused in ("a2-b2", "undo", "hint"):
        assert "the game was resigned" in km.ask(refused)
    km.ask("export game")
    assert '[Result "1-0"]\n[Termination "resigned"]' in (user.folder / "game").read_text()
    km.type("quit")
    assert km.end() == 0
    assert user.events(*TWO)[0]["moves"] == []
