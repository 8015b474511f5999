import time

from kmcore.budget import Budget, Cancel, Leash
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


def test_a_leash_shortens_a_part_and_still_leaves_the_rest():
    leash = Leash()
    budget = Budget(10**9, cancel=leash)
    with budget.limited(share=0.0001):
        leash.finish_within(100_000)
        assert spend(budget)
    assert leash.ran_out
    assert not budget.spent


def test_a_leash_can_be_let_out_again():
    leash = Leash()
    budget = Budget(600_000, cancel=leash)
    leash.finish_within(200)
    leash.finish_within(600_000)
    time.sleep(0.3)
    assert not budget.spent
    leash.finish_within(0)
    assert budget.spent


def test_a_leash_gives_no_more_than_the_budget():
    leash = Leash()
    leash.finish_within(600_000)
    assert Budget(0, cancel=leash).spent


def test_a_search_that_ends_by_its_nodes_has_not_run_out():
    leash = Leash()
    assert spend(Budget(600_000, nodes=1000, cancel=leash)) == leash.nodes == 1000
    assert not leash.ran_out
