import pytest

from kmcore import Dots
from tests.engine.dots.positions import SOLVED, ending, played


@pytest.mark.parametrize("row", [row for row in SOLVED if len(row["moves"]) in (3, 12, 25)][::20])
def test_the_loss_is_the_gap_to_the_best_step(row):
    worst = min(row["scores"], key=row["scores"].get)
    last = played([*row["moves"], worst]).review(time_ms=60_000).steps[-1]
    assert (last.move, last.score, last.proven) == (worst, row["scores"][worst], True)
    assert last.outcome == ["draw", "win", "loss"][(last.score > 0) - (last.score < 0)]
    assert last.loss == row["score"] - last.score
    assert row["scores"][last.best] == row["score"]


def test_only_a_proof_gives_an_outcome():
    small, large = Dots(rows=2, cols=2), Dots(rows=5, cols=5)
    assert small.best_move().outcome == small.hint().moves[0].outcome == "win"
    assert large.best_move(nodes=100).outcome is large.hint(nodes=100).moves[0].outcome is None


@pytest.mark.parametrize("seed", range(3))
def test_the_losses_of_a_whole_game_add_up_to_its_margin(seed):
    game = Dots()
    while game.turn:
        game.push(game.best_move("medium", seed=seed).move)
    review = game.review(time_ms=60_000)
    assert [step.move for step in review.steps] == game.moves
    assert all(step.proven for step in review.steps)
    first_lost, second_lost = review.summary.total_loss
    assert second_lost - first_lost == game.scores[0] - game.scores[1]

    deciding = review.steps[review.summary.deciding_step - 1]
    assert deciding.verdict == "blunder"
    assert "blunder" not in [step.verdict for step in review.steps[review.summary.deciding_step :]]


def test_perfect_play_has_no_deciding_step():
    game = Dots()
    while game.turn:
        game.push(game.best_move(time_ms=60_000).move)
    review = game.review(time_ms=60_000)
    assert game.scores == [8, 8]
    assert {step.verdict for step in review.steps} == {"best"}
    assert (review.summary.total_loss, review.summary.deciding_step) == ([0, 0], None)


@pytest.mark.parametrize("seed", range(5))
def test_every_step_is_reviewed_however_small_the_budget(seed):
    game, _ = ending(seed, free_edges=0)
    before = game.state()
    assert [step.move for step in game.review(nodes=1).steps] == game.moves
    assert game.state() == before
