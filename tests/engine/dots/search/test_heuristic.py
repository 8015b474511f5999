from itertools import pairwise
from statistics import fmean

import pytest

from bench.dots.positions import after_medium
from kmcore import Dots
from kmcore.budget import Budget
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.heuristic import HeuristicSearch
from tests.engine.dots.positions import SOLVED, played, with_free


def choose(game, playouts):
    """By the heuristic search alone: its table is empty, so it knows no proof."""
    board = game._board
    search = HeuristicSearch(board, open_kernel(board, Budget(60_000, 10**9, seed=1)))
    step = search.rank(board.legal_steps(), 1, playouts)[0]
    return game._name(step), board.lead + search.margin(step)


def test_the_network_chooses_far_better_than_chance_and_the_search_better_still():
    rows = [row for row in SOLVED if 12 <= len(row["moves"]) <= 20]
    by_chance = fmean(fmean(s == row["score"] for s in row["scores"].values()) for row in rows)
    by_network, by_search = (
        fmean(
            row["scores"][choose(played(row["moves"]), playouts)[0]] == row["score"] for row in rows
        )
        for playouts in (0, 500)
    )
    assert by_chance + 0.3 < by_network < by_search - 0.1
    assert by_search > 0.9


def test_the_search_knows_who_gets_the_long_chains():
    two_chains = " ".join(f"{x}{y}-{x}{y + 1}" for x in "abcdef" for y in (1, 2))
    game = with_free(f"{two_chains} a3-a4 a4-b4", rows=3, cols=5)
    # Giving away the lone box makes the other player open a chain: 3 + 5 boxes against 1 + 2.
    assert choose(game, 50) in [("a3-a4", 5), ("a4-b4", 5)]


@pytest.mark.parametrize("side", [5, 7])
def test_a_large_board_gets_an_unproven_step_and_a_legal_principal_variation(side):
    game = Dots(rows=side, cols=side)
    choice = game.best_move(nodes=200_000, seed=1, time_ms=60_000)
    assert not choice.proven
    assert choice.depth >= 3
    game.play(choice.pv)
    assert game.moves[0] == choice.move


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize(
    "options",
    [
        {"rows": 5, "cols": 5},
        {"rows": 7, "cols": 7},
        {"rows": 7, "cols": 6, "opening": "swedish"},
        {"rows": 6, "cols": 7, "opening": "icelandic"},
    ],
)
def test_hard_beats_medium_on_a_large_board(options, seat):
    game = Dots(**options)
    while game.turn:
        level = "hard" if game.turn == seat else "medium"
        game.push(game.best_move(level, nodes=50_000, seed=seat, time_ms=60_000).move)
    assert game.result.winner == seat


@pytest.mark.parametrize("side", [5, 6, 7])
def test_a_review_of_the_opening_plots_no_sawtooth(side):
    swings = []
    for seed in range(4):
        steps = after_medium(side, 12, seed).review(nodes=500_000, seed=1, time_ms=60_000).steps
        leads = [step.score if step.player == 1 else -step.score for step in steps]
        swings += [abs(lead - before) for before, lead in pairwise(leads)]
    assert fmean(swings) < 0.5  # one box for whoever has just moved would make it 2


def test_a_search_goes_on_once_its_nodes_have_filled_the_pool():
    game = after_medium(5, 10, seed=1)
    board, budget = game._board, Budget(600_000, 10**9, seed=1)
    search = HeuristicSearch(board, open_kernel(board, budget))
    step = search.rank(board.legal_steps(), 1, 60_000)[0]
    before, nodes = search.margin(step), budget.nodes
    search.rank(board.legal_steps(), 1, 120_000)
    assert budget.nodes > 2 * nodes
    assert search.margin(step) == pytest.approx(before, abs=1)
    game.play(game._notation.write(search.principal_variation(step)))
