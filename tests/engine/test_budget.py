import time

from kmcore.budget import Budget, Cancel, SearchControl
from kmcore.dots.rules.board import Board
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.heuristic import HeuristicSearch


def spend(budget):
    board = Board(5, 5)
    HeuristicSearch(board, open_kernel(board, budget)).rank(board.legal_steps(), 1)
    return budget.nodes


def test_a_sub_budget_stops_at_its_share_and_leaves_the_rest():
    budget = Budget(600_000, nodes=1000)
    with budget.limited(share=0.5):
        with budget.limited(nodes=100):
            assert spend(budget) == 100
        assert not budget.spent
        assert spend(budget) == 500
    assert spend(budget) == 1000
    assert budget.spent


def test_a_sub_budget_cannot_outlast_its_parent():
    cancel = Cancel()
    budget = Budget(600_000, cancel=cancel)
    cancel.set()
    with budget.limited(nodes=10**9):
        assert budget.spent
    assert budget.spent


def test_an_earlier_deadline_shortens_a_sub_budget_and_still_leaves_the_rest():
    control = SearchControl()
    budget = Budget(10**9, cancel=control)
    with budget.limited(share=0.0001):
        control.finish_within(10**7)  # a second for the sub-budget
        assert spend(budget)
    assert control.timed_out
    assert not budget.spent


def test_a_deadline_can_be_moved_back_again():
    control = SearchControl()
    budget = Budget(600_000, cancel=control)
    control.finish_within(200)
    control.finish_within(600_000)
    time.sleep(0.3)
    assert not budget.spent
    control.finish_within(0)
    assert budget.spent


def test_a_search_control_gives_no_more_than_the_budget():
    control = SearchControl()
    control.finish_within(600_000)
    assert Budget(0, cancel=control).spent


def test_a_search_that_ends_by_its_nodes_has_not_timed_out():
    control = SearchControl()
    assert spend(Budget(600_000, nodes=1000, cancel=control)) == control.nodes == 1000
    assert not control.timed_out
