from kmcore.budget import Budget, Cancel
from kmcore.dots.board import Board
from kmcore.dots.estimate import Estimator


def spend(budget):
    board = Board(5, 5)
    Estimator(board, budget).rank(board.legal_steps(), 1)
    return budget.nodes


def test_a_part_stops_at_its_share_and_leaves_the_rest():
    budget = Budget(600_000, nodes=1000)
    with budget.limited(share=0.5):
        with budget.limited(nodes=100):
            assert spend(budget) == 100
        assert not budget.spent
        assert spend(budget) == 500
    assert spend(budget) == 1000
    assert budget.spent


def test_a_part_cannot_outlast_the_whole():
    cancel = Cancel()
    budget = Budget(600_000, cancel=cancel)
    cancel.set()
    with budget.limited(nodes=10**9):
        assert budget.spent
    assert budget.spent
