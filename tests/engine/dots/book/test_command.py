import subprocess
import sys

import pytest

from kmcore.budget import Budget
from kmcore.dots.book.file import load_book
from kmcore.dots.rules.board import Board
from tests.engine.dots.positions import exact_search
from tests.samples import DATA


def build(*arguments):
    command = [sys.executable, "-m", "kmcore.dots.book", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_command_writes_a_book_that_agrees_with_the_samples_of_each_format(tmp_path):
    run = build(tmp_path / "small.book", "--rows", 2, "--cols", 3, "--depth", 6)
    assert "margin is -2" in run.stdout
    assert "99/99" in run.stdout
    # Compared by content, since another version of Zstandard may compress differently.
    for path in (tmp_path / "small.book", DATA / "2x3-format-1.book", DATA / "2x3-format-2.book"):
        book = load_book(path)
        assert (book.size, book.depth) == ((2, 3), 6)
        for drawn in range(0, 1 << 17, 211):
            board = Board(2, 3, drawn)
            looked_up = exact_search(board, book, budget=Budget(60_000 * (drawn.bit_count() > 5)))
            searched = exact_search(board)
            for step in board.legal_steps():
                assert looked_up.step_value(step) == searched.step_value(step)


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
