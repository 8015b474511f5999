"""Every build of the kernel that this CPU runs gives the same answers."""

import pytest

from bench.dots.positions import after_medium
from kmcore.budget import Budget
from kmcore.cpu import runs_tuned_kernels
from kmcore.dots.rules.board import Board
from kmcore.dots.search.base_kernel import TranspositionTable
from kmcore.dots.search.dispatch import NETWORK, load_builds
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.heuristic import HeuristicSearch

PORTABLE = load_builds(tuned=False)
BEST = load_builds(tuned=runs_tuned_kernels())


def answers(build, board):
    budget = Budget(60_000)
    kernel = build.Kernel(*board.size, budget, TranspositionTable(), NETWORK)
    heuristic, steps = HeuristicSearch(board, kernel), board.legal_steps()
    margins = [heuristic.margin(step) for step in heuristic.rank(steps, 3, 300)]
    exact = ExactSearch(board, kernel, None)
    return margins, [exact.step_value(step) for step in steps], budget.nodes


@pytest.mark.parametrize("seed", range(4))
def test_the_builds_agree(seed):
    board = after_medium(5, 25, seed)._board
    found = [answers(build, board) for build in [*PORTABLE, *BEST]]
    assert found[:2] == found[2:]
    assert found[0][:2] == found[1][:2]  # the two widths hash differently, so their nodes differ


def test_a_kernel_refuses_what_it_could_not_hold():
    (narrow, wide), table = BEST, TranspositionTable()
    with pytest.raises(ValueError, match="more than 60 edges"):
        narrow.Kernel(5, 6, Budget(0), table, NETWORK)
    with pytest.raises(ValueError, match="another width"):
        wide.Kernel(5, 6, Budget(0), table, NETWORK)


def test_boards_of_all_sizes_can_share_a_table():
    """The same bitboard of drawn edges is another position on another board."""
    (_, wide), table = BEST, TranspositionTable()
    for rows, cols in [(2, 3), (3, 2), (1, 5), (5, 1), (2, 2), (1, 4), (4, 1)]:
        board = Board(rows, cols)
        shared, alone = (
            ExactSearch(board, wide.Kernel(rows, cols, Budget(60_000), each, NETWORK), None)
            for each in (table, TranspositionTable())
        )
        assert shared.solve(board.legal_steps(), 0)[1] == alone.solve(board.legal_steps(), 0)[1]
