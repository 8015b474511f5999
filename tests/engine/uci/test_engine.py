import re
import subprocess
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmcore import Dots, Morris
from kmcore.uci.engine import Engine
from kmcore.uci.limits import read_limits
from tests.engine.match.programs import KMENGINE
from tests.engine.morris.positions import position
from tests.engine.record.files import SLIDING_FEN

WON = position("classic", "a1 a4 d7 g1", "b2 f4 e5")


def answers(*commands):
    said = []
    Engine(said.append).serve(commands)
    return said


def options(**values):
    return [f"setoption name {name} value {value}" for name, value in values.items()]


@contextmanager
def running():
    def ask(command, until):
        print(command, file=engine.stdin, flush=True)
        lines = [engine.stdout.readline()]
        while not lines[-1].startswith(until):
            assert lines[-1], "it has ended"
            lines.append(engine.stdout.readline())
        return lines

    pipe = subprocess.PIPE
    with subprocess.Popen([KMENGINE], stdin=pipe, stdout=pipe, text=True) as engine:
        yield ask
        print("quit", file=engine.stdin, flush=True)
        assert engine.wait(20) == 0


def test_the_handshake_lists_the_options():
    said = answers("uci", "", "isready")
    assert "option name Game type combo default classic var dots var classic var cube" in said
    assert said[0].startswith("id name kmcore")
    assert said[-2:] == ["uciok", "readyok"]


@pytest.mark.parametrize(
    ("setup", "game"),
    [
        ([], Morris("classic")),
        (options(Game="cube"), Morris()),
        (options(game="Dots", ROWS=2, Cols=3, Opening="icelandic"), Dots(2, 3, "icelandic")),
    ],
)
@pytest.mark.parametrize(
    "go", ["go nodes 500", "go movetime 5", "go wtime 100 btime 100", "go depth 2"]
)
def test_it_answers_for_each_game_under_each_limit(setup, game, go):
    first = game.legal_moves[0]
    *_, info, best = answers(*setup, f"position startpos moves {first}", go)
    found = re.fullmatch(
        r"info depth \d+ multipv 1 score cp -?\d+ nodes \d+ nps \d+ time \d+ pv (.+)", info
    )
    game.copy().play(f"{first} {found[1]}")
    assert best == f"bestmove {found[1].split()[0]}"


def test_a_capture_is_a_step_of_its_own_and_a_forced_win_counts_steps():
    info, best = answers(f"position fen {WON}", "go nodes 5000")
    assert ("score mate 2 " in info, best) == (True, "bestmove d7-a7")
    assert answers(f"position fen {WON} moves d7-a7", "go nodes 50")[-1].startswith("bestmove x")
    assert answers(f"position fen {WON} moves d7-a7 xb2", "go") == ["bestmove none"]


def test_sanmills_fen_and_its_claim_of_a_draw():
    assert answers(f"position fen {SLIDING_FEN}", "go nodes 500")[-1] == "bestmove g4-g1"
    moves = "a1-a4 b6-b4 a4-a1 b4-b6 " * 2
    assert answers(f"position fen {SLIDING_FEN} moves {moves}", "go") == ["bestmove draw"]


def test_multipv_ranks_distinct_steps_and_a_box_is_a_hundred():
    moves = "position startpos moves a1b1 a1a2 a2b2"
    *lines, best = answers(*options(Game="dots", MultiPV=3), moves, "go movetime 1000")
    rows = [re.search(r"multipv (\d) score cp (\S+) .* pv (\S+)", line).groups() for line in lines]
    game = Dots()
    game.play(moves.split()[3:])
    expected = [(rank, 100 * step.score) for rank, step in enumerate(game.hint().moves, 1)]
    assert [(int(rank), int(score)) for rank, score, _ in rows] == expected
    assert (len({step for *_, step in rows}), best) == (3, "bestmove b1-b2")


def test_a_strength_and_a_seed_play_as_in_the_library():
    for seed in range(1, 6):
        expected = Morris("classic").best_move(strength=3, seed=seed).move
        assert answers(*options(Strength=3, Seed=seed), "go")[-1] == f"bestmove {expected}"


def test_a_tablebase_is_used(tables):
    won = f"position fen {position('classic', 'a1 d2 g7', 'b4 f6 e3')}"
    assert "score cp 20000 " in answers(*options(TablebasePath=tables), won, "go nodes 1")[0]
    assert r"\x1b[2J" in answers(*options(TablebasePath=tables / "\x1b[2J"))[0]


@pytest.mark.parametrize("start", ["startpos", f"fen {WON}"])
def test_an_infinite_search_reports_and_answers_only_when_stopped(start):
    with running() as ask:
        said = ask(f"position {start}\ngo infinite", "info depth") + ask("isready", "readyok")
        assert "bestmove" not in "".join(said)
        assert re.fullmatch(r"bestmove \S+\n", ask("stop", "bestmove")[-1])
        assert ask("go movetime 3600000\nsetoption name MultiPV value 2\nstop", "bestmove")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("position startpos moves a1 a1", "step 2, 'a1': a1 is taken"),
        ("position fen nonsense", "a Morris position is"),
        ("position moves a1", "a position is startpos or fen"),
    ],
)
def test_after_a_bad_position_no_other_is_searched(command, message):
    first, second, best = answers("position startpos moves d2", command, "go nodes 5")
    assert first == second
    assert (message in first, best) == (True, "bestmove none")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("setoption name Strength value 21", "Strength must be a whole number from 1 to 20"),
        ("setoption name Game value chess", "Game must be one of: dots, classic, cube"),
        ("setoption name Hash value 16", "there is no option 'Hash'"),
        ("go searchmoves a1", "and not 'searchmoves'"),
        ("go movetime", "movetime needs a whole number"),
        ("\x1b[2J", r"unknown command '\x1b[2J'"),
    ],
)
def test_a_bad_command_is_explained(command, message):
    assert message in answers(command)[0]


def test_the_clock_of_the_side_to_move_is_never_overdrawn():
    def time_ms(words, moves=""):
        game = Dots()
        game.play(moves)
        return read_limits(words.split(), game, default_ms=1000, overhead_ms=30).time_ms

    assert time_ms("wtime 3030 btime 630") == 100
    assert time_ms("wtime 3030 btime 630", "a1-b1") == 20
    assert time_ms("wtime 130 winc 9000") == time_ms("wtime 130 movestogo 1") == 25
    assert time_ms("wtime -5") == 0


def test_the_command_takes_windows_input_and_finishes_its_search():
    typed = b"\xef\xbb\xbfposition startpos moves a1\r\n\xff\r\ngo nodes 100\r\n"
    ended = subprocess.run([KMENGINE], input=typed, capture_output=True, timeout=60)
    error, info, best = ended.stdout.decode("ascii").splitlines()
    assert ("unknown command" in error, "nodes 100" in info, best[:8]) == (True, True, "bestmove")


WORDS = "position startpos fen moves a1 xa1 go nodes depth 0 -1 9 setoption name value Game dots d"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join), max_size=6))
def test_every_go_gets_one_answer(commands):
    said = answers(*options(MoveTimeMs=1), *commands)
    asked = sum(command.split()[:1] == ["go"] for command in commands)
    assert sum(line.startswith("bestmove") for line in said) == asked
