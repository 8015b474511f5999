from random import Random

import pytest

import kmcore
from kmcore.budget import Budget
from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.book.file import decode_book, encode_book
from kmcore.dots.book.retrograde import solve_board
from kmcore.dots.rules.board import Board
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.tt import TranspositionTable


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_retrograde_analysis_and_the_search_agree(rows, cols):
    edges = 2 * rows * cols + rows + cols
    values = solve_board(BorderClasses(rows, cols), edges, threads=2)
    book = decode_book(encode_book(rows, cols, edges, values))
    rng, table = Random(1), TranspositionTable()
    for _ in range(1500):
        drawn = rng.sample(range(edges), rng.randrange(edges))
        board = Board(rows, cols, sum(1 << edge for edge in drawn))
        unspent = Budget(60_000)
        _, value = ExactSearch(board, unspent, table, book).solve(board.legal_steps())
        step, searched = ExactSearch(board, Budget(60_000), table, None).solve(board.legal_steps())
        assert searched == value == ExactSearch(board, unspent, table, book).step_value(step)
        assert unspent.nodes == 0


@pytest.mark.parametrize("depth", [3, 8, 13])
def test_the_search_takes_over_where_the_book_ends(depth):
    book = decode_book(encode_book(3, 3, depth, solve_board(BorderClasses(3, 3), depth)))
    rng, table = Random(depth), TranspositionTable()
    for extra in (0, 1) * 100:
        board = Board(3, 3, sum(1 << edge for edge in rng.sample(range(24), depth + extra)))
        step, value = ExactSearch(board, Budget(60_000), table, book).solve(board.legal_steps())
        bookless = ExactSearch(board, Budget(60_000), table, None)
        assert value == bookless.step_value(step) == bookless.solve(board.legal_steps())[1]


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
