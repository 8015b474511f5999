from random import Random

import pytest

import kmcore
from kmcore.budget import Budget
from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.book.file import decode_book, encode_book
from kmcore.dots.book.retrograde import solve_board
from kmcore.dots.rules.board import Board
from kmcore.dots.search.base_kernel import TranspositionTable
from tests.engine.dots.positions import SOLVED, exact_search, played


def make_book(rows, cols, depth):
    values = solve_board(BorderClasses(rows, cols), depth + 2, threads=2)
    return decode_book(encode_book(rows, cols, depth, values))


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_retrograde_analysis_and_the_search_agree(rows, cols):
    edges = 2 * rows * cols + rows + cols
    book, rng, table = make_book(rows, cols, edges), Random(1), TranspositionTable()
    for _ in range(1500):
        drawn = rng.sample(range(edges), rng.randrange(edges))
        board = Board(rows, cols, sum(1 << edge for edge in drawn))
        unspent = Budget(60_000)
        _, value = exact_search(board, book, table, unspent).solve(board.legal_steps(), 0)
        step, searched = exact_search(board, None, table).solve(board.legal_steps(), 0)
        assert searched == value == exact_search(board, book, table, unspent).step_value(step)
        assert unspent.nodes == 0


@pytest.mark.parametrize("depth", [3, 7, 11])
def test_the_search_takes_over_where_the_book_ends(depth):
    book, rng, table = make_book(3, 3, depth), Random(depth), TranspositionTable()
    for extra in range(5):
        for _ in range(40):
            board = Board(3, 3, sum(1 << edge for edge in rng.sample(range(24), depth + extra)))
            steps = board.legal_steps()
            with_book, bookless = exact_search(board, book, table), exact_search(board, None, table)
            step, value = with_book.solve(steps, rng.randrange(10))
            values = {each: bookless.step_value(each) for each in steps}
            assert value == values[step] == max(values.values()) == bookless.solve(steps, 0)[1]
            assert {each: with_book.step_value(each) for each in steps} == values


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


@pytest.mark.parametrize("edges", [9, 10])
def test_the_residuals_prove_most_steps_without_a_search(edges):
    rows = [row for row in SOLVED if len(row["moves"]) == edges]
    choices = [played(row["moves"]).best_move(nodes=1, seed=1) for row in rows]
    for row, choice in zip(rows, choices, strict=True):
        assert not choice.proven or choice.score == row["score"] == row["scores"][choice.move]
    assert sum(choice.proven for choice in choices) > len(rows) * 0.7
