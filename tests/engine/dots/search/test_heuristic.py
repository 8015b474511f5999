import pytest

from kmcore import Dots
from kmcore.budget import Budget
from kmcore.dots.notation import notation_for
from kmcore.dots.search.heuristic import HeuristicSearch
from tests.engine.dots.positions import ending, with_free


def estimates(game, nodes=None):
    notation = notation_for(game.options.rows, game.options.cols)
    board = notation.read_position(game.position)
    ranked = HeuristicSearch(board, Budget(60_000, nodes)).rank(board.legal_steps(), 60)
    return {notation.write([step])[0]: board.lead + margin for step, margin in ranked}


@pytest.mark.parametrize("seed", range(30))
def test_deepened_to_the_end_it_is_exact(seed):
    game, model = ending(seed, free_edges=11)
    assert estimates(game) == model.step_scores()


def test_the_evaluation_alone_knows_who_gets_the_long_chains():
    two_chains = " ".join(f"{x}{y}-{x}{y + 1}" for x in "abcdef" for y in (1, 2))
    game = with_free(f"{two_chains} a3-a4 a4-b4", rows=3, cols=5)
    # Giving away the lone box makes the other player open a chain: 3 + 5 boxes against 1 + 2.
    assert estimates(game, nodes=1)["a3-a4"] == 5


def test_a_large_board_gets_an_unproven_step_and_a_legal_principal_variation():
    game = Dots(rows=5, cols=5)
    choice = game.best_move(nodes=20_000, seed=1, time_ms=60_000)
    assert not choice.proven
    assert choice.depth >= 3
    game.play(choice.pv)
    assert game.moves[0] == choice.move


@pytest.mark.parametrize("seat", [1, 2])
def test_hard_beats_medium_on_a_large_board(seat):
    game = Dots(rows=5, cols=5)
    while game.turn:
        level = "hard" if game.turn == seat else "medium"
        game.push(game.best_move(level, nodes=50_000, seed=seat, time_ms=60_000).move)
    assert game.result.winner == seat


@pytest.mark.parametrize(("rows", "cols"), [(3, 4), (5, 5)])
def test_an_estimate_is_a_margin_that_the_game_could_end_with(rows, cols):
    scores = estimates(Dots(rows=rows, cols=cols), nodes=5000).values()
    assert {score % 2 for score in scores} == {rows * cols % 2}
