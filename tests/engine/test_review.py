import pytest

from kmcore.review import Comparison, Scale, annotate
from kmcore.slicing import run_to_end

SCALE = Scale(decisive=100, mistake=50)


def step(best_score, score, player=1, proven=False):
    return Comparison("played", player, score, "other", best_score, proven)


@pytest.mark.parametrize(
    ("comparison", "verdict", "loss", "best"),
    [
        (step(30, 30), "best", 0, "played"),
        (step(30, 40), "best", 0, "played"),
        (step(30, 10), "inaccuracy", 20, "other"),
        (step(30, -20), "mistake", 50, "other"),
        (step(900, 200), "mistake", 700, "other"),
        (step(110, 90), "inaccuracy", 20, "other"),
        (step(110, 90, proven=True), "blunder", 20, "other"),
        (step(0, -100), "blunder", 100, "other"),
    ],
)
def test_verdicts(comparison, verdict, loss, best):
    (annotated,) = run_to_end(annotate([comparison], SCALE)).steps
    assert (annotated.verdict, annotated.loss, annotated.best) == (verdict, loss, best)


def test_the_deciding_step_is_the_last_blunder_that_was_not_undone():
    steps = [step(0, -200), step(200, -300, player=2), step(300, 150), step(-150, -150, player=2)]
    summary = run_to_end(annotate(steps, SCALE)).summary
    assert (summary.deciding_step, summary.total_loss) == (2, [350, 500])


def test_a_blunder_that_the_game_belies_decides_nothing():
    recovered = run_to_end(annotate([step(0, -200), step(0, 0, player=2)], SCALE))
    assert recovered.summary.deciding_step is None


def test_a_game_with_no_steps():
    review = run_to_end(annotate([], SCALE))
    assert (review.steps, review.summary.deciding_step) == ([], None)
