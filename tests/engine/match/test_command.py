import re
import signal
import subprocess

import pytest

from kmcore import read_records
from tests.engine.match.programs import KMENGINE, KMMATCH, fake_engine, kmmatch


def test_a_match_shows_progress_gives_elo_and_saves_its_games(tmp_path):
    ended = kmmatch(tmp_path, "12", "easy", "--board", "dots", "--rows", "3", "--games", "20")
    assert re.match(
        r"12 against easy: \d+\.\d% ± \d+\.\d%, Elo \+\S+ \(\S+ to \S+\), \+\d+ =", ended.stdout
    )
    assert "10 of 20 games" in ended.stderr
    [path] = tmp_path.glob("match-*.txt")
    games = read_records(path.read_bytes())
    assert [game.tags["Player1"] for game in games] == ["12", "easy"] * 10
    assert [game.tags["Round"] for game in games] == [str(number) for number in range(1, 21)]
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4]
    won = sum(game.tags.get(f"Player{game.result.winner}") == "12" for game in games)
    assert f"+{won} =" in ended.stdout


def test_two_processes_play_the_same_games_as_one(tmp_path):
    for count in (1, 2):
        kmmatch(tmp_path, "7", "random", "--games", "8", "--processes", count, "--out", count)
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()


@pytest.mark.parametrize(
    "board",
    [
        ["dots", "--rows", "2", "--cols", "5", "--opening", "icelandic"],
        ["cube"],
        ["classic", "--no-protect-mills"],
    ],
    ids=lambda board: board[0],
)
def test_our_own_engine_plays_every_board_over_uci(tmp_path, board):
    engine = f"uci:path={KMENGINE},nodes=2000"
    ended = kmmatch(tmp_path, engine, "random", "--games", "2", "--no-save", "--board", *board)
    assert (ended.returncode, "+2 =0 -0" in ended.stdout) == (0, True), ended
    assert list(tmp_path.iterdir()) == []


def test_our_own_engine_follows_the_matchs_seed_unless_it_has_its_own(tmp_path):
    def games(name, options=""):
        engine = f"uci:path={KMENGINE},nodes=200{options}"
        kmmatch(tmp_path, engine, "random", "--board", "dots", "--games", "2", "--out", name)
        return [game.moves for game in read_records((tmp_path / name).read_bytes())]

    assert games("first") == games("again") != games("own", ",Seed=7")


def test_a_program_is_told_its_options_and_limits_and_may_answer_within_an_info_line(tmp_path):
    engine = fake_engine(tmp_path, "'info nodes 12 bestmove', game.legal_moves[0]", ["Skill"])
    assert (
        kmmatch(tmp_path, f"uci:path={engine},ms=7,Skill=3", "easy", "--games", "2").returncode == 0
    )
    told = engine.with_suffix(".log").read_text().splitlines()
    assert {"setoption name Skill value 3", "go movetime 7"} <= set(told)
    assert told.count("ucinewgame") == 2


@pytest.mark.parametrize("claim", ["draw", "none"])
def test_a_claimed_draw_is_granted_and_counted(tmp_path, claim):
    engine = fake_engine(tmp_path, f"'bestmove {claim}'")
    ended = kmmatch(tmp_path, f"uci:path={engine}", "easy", "--games", "2", "--out", "games")
    assert "+0 =2 -0" in ended.stdout
    assert "2 claimed" in ended.stdout
    assert (tmp_path / "games").read_text().count('[Termination "claimed"]') == 2


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("'bestmove \\x1b[2J'", r"chose step 5, '\\x1b\[2J'"),
        ("'info string error: lost\\nbestmove none'", "failed: 'info string error: lost'"),
        ("sys.exit()", "ended without saying bestmove"),
        ("time.sleep(60)", "did not say bestmove within 0.2 s"),
    ],
)
def test_a_program_that_fails_ends_the_match_with_the_cause(tmp_path, answer, message):
    timeout = 0.2 if "sleep" in answer else 60  # or a slow answer would pass for a silence
    engine = f"uci:path={fake_engine(tmp_path, answer)},timeout={timeout}"
    ended = kmmatch(tmp_path, engine, "easy")
    assert (ended.returncode, ended.stdout) == (1, "")
    assert re.fullmatch(f"kmmatch: .*{message}.*\n", ended.stderr)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["21", "easy"], "unknown player '21'; the players are easy, medium, hard, random, uci"),
        (["hard:msec=5", "easy"], "unexpected keyword argument 'msec'"),
        (["hard:ms=soon", "easy"], "ms must be a number above 0"),
        (["uci:path=./engine,ms=rival", "easy"], "ms must be a number above 0"),
        (["hard:tablebase=\x1b[2J", "easy"], r"\x1b[2J"),
        (["hard:ms", "easy"], "NAME=VALUE"),
        (["uci", "easy"], "missing a required argument: 'path'"),
        (["uci:path=./missing", "easy", "--processes", "2"], "can't run './missing'"),
        (["uci:path=./engine,Level=1", "easy"], "has no option 'Level'"),
        (["uci:path=./engine", "easy", "--board", "cube"], "plays only standard classic"),
        ([f"uci:path={KMENGINE},Strength=99", "easy"], "Strength must be a whole number"),
        (["easy", "easy", "--rows", "3"], "unknown option 'rows'"),
        (["easy", "easy", "--out", "engine"], "engine exists already"),
    ],
)
def test_a_bad_command_line_is_explained(tmp_path, words, message):
    fake_engine(tmp_path, "'bestmove draw'")
    ended = kmmatch(tmp_path, *words)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert message in ended.stderr


@pytest.mark.parametrize("processes", ["1", "2"])
def test_an_interrupted_match_keeps_and_reports_what_was_played(tmp_path, processes):
    command = [KMMATCH, "5", "6", "--games", "4000", "--out", "games", "--processes", processes]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as match:
        assert "400 of 4000" in match.stderr.readline()
        match.send_signal(signal.SIGINT)
        output, errors = match.communicate(timeout=30)
    assert (match.returncode, "Traceback" in errors) == (130, False)
    assert output.startswith("5 against 6")
    assert len(read_records((tmp_path / "games").read_bytes())) >= 400
