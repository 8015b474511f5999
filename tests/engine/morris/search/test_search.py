"""What the hard level promises, whatever the position."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kmcore import Cancel, GameOverError, Morris
from kmcore.budget import Budget
from kmcore.morris.search.engine import analyse
from kmcore.morris.search.networks import networks_for
from kmcore.morris.search.params import PARAMS
from kmcore.morris.search.searcher import Searcher
from tests.engine.morris.positions import WIDEST, classic, games, think


@settings(max_examples=150)
@given(games(), st.sampled_from([1, 2, 30, 3000]))
def test_the_variation_is_legal_and_the_budget_is_kept(game, nodes):
    with contextlib.suppress(GameOverError):
        choice = think(game, nodes)
        assert game.moves == []
        assert choice.nodes <= nodes
        assert choice.move == choice.pv[0]
        game.play(choice.pv)


@settings(max_examples=60)
@given(games(), st.sampled_from([1, 3000]), st.data())
def test_only_the_candidates_are_ranked(game, nodes, data):
    assume(not game.result and not think(game, 20_000).win_in)
    among = data.draw(st.lists(st.sampled_from(game._board.legal_steps()), min_size=1, max_size=4))
    budget = Budget(600_000, nodes=nodes, seed=1)
    lines = analyse(game.options.board, game._board, budget, top=9, among=among).best
    assert sorted(line.steps[0] for line in lines) == sorted(set(among))


def test_a_spent_budget_still_gives_a_legal_move():
    game, cancel = Morris(position=WIDEST), Cancel()
    cancel.set()
    for choice in game.best_move(time_ms=0), game.best_move(time_ms=60_000, cancel=cancel):
        assert choice.move in game.legal_moves
        assert choice.nodes <= 1


def test_another_thread_can_cancel():
    game, cancel = Morris(), Cancel()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(game.best_move, time_ms=600_000, cancel=cancel)
        Morris().best_move(time_ms=20)
        cancel.set()
        assert search.result(timeout=60).pv


@pytest.mark.parametrize("board", ["cube", "classic"])
def test_a_seeded_search_is_the_same_whatever_came_before(board):
    def answer():
        choice = think(Morris(board=board), 20_000, seed=7)
        return choice.pv, choice.score, choice.depth, choice.nodes

    with ThreadPoolExecutor(1) as pool:
        fresh = pool.submit(answer).result()
    Morris(board=board).best_move(time_ms=30)
    assert answer() == answer() == fresh


@settings(max_examples=60)
@given(games())
def test_the_tuned_kernels_answer_as_the_portable_one_does(game):
    def answer(portable):
        name, budget = game.options.board, Budget(600_000, nodes=3000, seed=1)
        searcher = Searcher(16, portable)
        return searcher.analyse(game._board, networks_for(name), PARAMS[name], budget, top=2)

    assume(not game.result)
    assert answer(portable=False) == answer(portable=True)


def test_a_win_that_the_history_forbids_is_not_claimed():
    gold, coral = "a1 a4 d7 g1", "b2 f4 e5"
    assert think(classic(gold, coral), 20_000).win_in == 2
    assert think(classic("a1 a4 g7 g1", coral, quiet=98), 20_000).win_in is None


def test_an_estimate_is_not_proven():
    choice = think(Morris(), 5000)
    assert (choice.proven, choice.win_in) == (False, None)
    assert choice.depth >= 3


@pytest.mark.parametrize(("board", "nodes"), [("cube", 10018), ("classic", 22818)])
def test_the_signature(board, nodes):
    """A change that is meant only for speed keeps these counts. Any other needs a match."""
    budget = Budget(600_000, nodes=1_000_000, seed=1)
    eight_turns = PARAMS[board]._replace(max_turns=8)
    Searcher(24).analyse(Morris(board=board)._board, networks_for(board), eight_turns, budget)
    assert budget.nodes == nodes
