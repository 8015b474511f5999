"""Early stopping: hard spends no more of its budget once its step is settled."""

from random import Random
from statistics import fmean

import pytest

from kmcore import Morris
from kmcore.budget import Budget, SearchControl
from kmcore.morris.search.networks import networks_for
from kmcore.morris.search.params import PARAMS
from kmcore.morris.search.searcher import Searcher
from tests.engine.morris.positions import classic, cube_with_edges_taken, scattered, think
from tools.morris.openings import random_opening


def nodes_used(game, nodes, top=1, **changes):
    name, budget = game.options.board, Budget(600_000, nodes, seed=1)
    params = PARAMS[name]._replace(**changes)
    Searcher(22).analyse(game._board, networks_for(name), params, budget, top)
    return budget.nodes


def forced_block():
    return cube_with_edges_taken("Fc3 Uc3", "Bc3 Bc4 Bc5 Bd5 Be5 Be4 Be3", protect_mills=True)


def test_the_only_step_takes_next_to_nothing():
    game = classic("a1 d1 g1 g4", "a4 d2 f4 b6")
    assert game.legal_moves == ["g4-g7"]
    assert think(game, 10**8).nodes < 2000


def test_a_forced_step_takes_a_small_share():
    game = forced_block()
    assert think(game, 200_000).move == "Bd3"
    assert nodes_used(game, 200_000, settle_turns=5, stable_percent=100, one_sided_score=0) < 40_000
    assert nodes_used(game, 1_000_000, stable_percent=100, one_sided_score=0) < 200_000
    assert nodes_used(game, 200_000, early_stop=False) == 200_000


def test_a_shallow_search_calls_no_step_forced_or_stable():
    assert nodes_used(forced_block(), 5000, one_sided_score=0) == 5000


@pytest.mark.parametrize("board", ["cube", "classic"])
def test_a_stable_step_ends_the_search_early(board):
    games = [random_opening(board, 6, Random(seed)) for seed in range(12)]
    stable_only = {"settle_turns": 5, "forced_percent": 100, "one_sided_score": 0}
    assert fmean(nodes_used(game, 30_000, **stable_only) for game in games) < 0.8 * 30_000
    assert fmean(nodes_used(game, 30_000, early_stop=False) for game in games) == 30_000


def test_a_one_sided_game_takes_less():
    games = [Morris(position=scattered("cube", (38, 26), seed)) for seed in range(8)]
    with_rule, without = (
        sum(nodes_used(game, 30_000, settle_turns=5, one_sided_score=score) for game in games)
        for score in (1000, 0)
    )
    assert with_rule < without / 2


def test_a_stop_by_the_clock_is_reported_as_one():
    by_clock, by_nodes = SearchControl(), SearchControl()
    Morris().best_move(time_ms=20, cancel=by_clock)
    Morris().best_move(time_ms=600_000, nodes=5000, cancel=by_nodes)
    assert (by_clock.timed_out, by_nodes.timed_out) == (True, False)


def test_a_ranking_of_several_steps_uses_its_whole_budget():
    assert nodes_used(Morris(), 30_000, top=3) == 30_000


def test_the_clock_has_no_say_in_a_repeatable_search():
    def answer(time_ms):
        choice = Morris().best_move(nodes=20_000, seed=1, time_ms=time_ms)
        return choice.move, choice.nodes

    assert answer(float("inf")) == answer(600_000) == answer(20_000)
