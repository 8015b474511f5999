import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import kmcore
from kmcore.budget import Budget
from kmcore.dots.board import Board
from kmcore.dots.book.classes import BorderClasses
from kmcore.dots.book.file import SHIPPED, decode_book, encode_book, load_book
from kmcore.dots.book.retrograde import solve_board
from kmcore.dots.oracle import Oracle
from kmcore.dots.table import Table
from tests.samples import DATA


def build(*arguments):
    command = [sys.executable, "-m", "kmcore.dots.book", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_the_solver_and_the_search_agree(rows, cols):
    edges = 2 * rows * cols + rows + cols
    values = solve_board(BorderClasses(rows, cols), edges, threads=2)
    book = decode_book(encode_book(rows, cols, edges, values))
    rng, table = Random(1), Table()
    for _ in range(1500):
        drawn = rng.sample(range(edges), rng.randrange(edges))
        board = Board(rows, cols, sum(1 << edge for edge in drawn))
        unspent = Budget(60_000)
        _, takes = Oracle(board, unspent, table, book).best(board.legal_steps())
        step, searched = Oracle(board, Budget(60_000), table, None).best(board.legal_steps())
        assert searched == takes == Oracle(board, unspent, table, book).takes_after(step)
        assert unspent.nodes == 0


@pytest.mark.parametrize("depth", [3, 8, 13])
def test_the_search_takes_over_where_the_book_ends(depth):
    book = decode_book(encode_book(3, 3, depth, solve_board(BorderClasses(3, 3), depth)))
    rng, table = Random(depth), Table()
    for extra in (0, 1) * 100:
        board = Board(3, 3, sum(1 << edge for edge in rng.sample(range(24), depth + extra)))
        step, takes = Oracle(board, Budget(60_000), table, book).best(board.legal_steps())
        alone = Oracle(board, Budget(60_000), table, None)
        assert takes == alone.takes_after(step) == alone.best(board.legal_steps())[1]


def test_the_command_writes_the_book_of_format_1(tmp_path):
    run = build(tmp_path / "small.book", "--rows", 2, "--cols", 3, "--depth", 6)
    assert "margin is -2" in run.stdout
    assert "99/99" in run.stdout
    # Compared by content, since another zlib may deflate differently.
    for path in (tmp_path / "small.book", DATA / "2x3-format-1.book"):
        book = load_book(path)
        assert (book.size, book.depth) == ((2, 3), 6)
        board = Board(2, 3, 0b1001)
        looked_up = Oracle(board, Budget(0), Table(), book)
        searched = Oracle(board, Budget(60_000), Table(), None)
        for step in board.legal_steps():
            assert looked_up.takes_after(step) == searched.takes_after(step)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out", "--rows", 5, "--cols", 5], "can't have a book"),
        (["out", "--rows", 1], "can't have a book"),
        (["out", "--depth", 41], "--depth must be 0 to 40"),
        (["missing/folder/out"], "can't be written"),
    ],
)
def test_the_command_refuses_before_it_starts(arguments, cause):
    run = build(*arguments)
    assert run.returncode == 2
    assert cause in run.stderr


def resealed(content):
    return content + hashlib.sha256(content).digest()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: b"", "not a book"),
        (lambda file: file[:-1], "checksum"),
        (lambda file: file[:50] + bytes([file[50] ^ 1]) + file[51:], "checksum"),
        (lambda file: file[:19] + b"\7" + file[20:], "checksum"),
        (lambda file: resealed(file[:16] + b"\2" + file[17:-32]), "format 2"),
        (lambda file: resealed(file[:19] + b"\7" + file[20:-32]), "can't hold"),
    ],
)
def test_a_damaged_book_is_refused_with_a_warning(damage, cause, tmp_path, caplog):
    path = tmp_path / "damaged.book"
    path.write_bytes(damage((DATA / "2x3-format-1.book").read_bytes()))
    assert load_book(path) is None
    assert cause in caplog.text
    assert str(path) in caplog.text


def test_without_its_book_the_engine_warns_and_searches(tmp_path):
    package = Path(kmcore.__file__).parent
    shutil.copytree(package, tmp_path / "kmcore", ignore=shutil.ignore_patterns("*.book"))
    program = "import kmcore; print(kmcore.Dots().best_move(nodes=5000).proven)"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout == "False\n"
    assert "opening book" in run.stderr


def test_the_shipped_book_is_whole_and_small():
    assert load_book(SHIPPED).size == (4, 4)
    assert SHIPPED.stat().st_size <= 16_000_000


def test_a_game_is_in_the_book_while_every_step_is():
    game = kmcore.Dots()
    for drawn in range(12):
        assert game.in_book == (drawn <= 8)
        if game.in_book:
            assert all(step.proven for step in game.hint(40, nodes=1).moves)
            assert game.best_move().nodes == 0
        game.push(game.legal_moves[0])
    assert not kmcore.Dots(rows=4, cols=3).in_book
    assert not kmcore.Morris().in_book
