import pytest

from kmcore.review.summary import find_deciding_step, measure_accuracy
from tests.engine.review.values import game_with


@pytest.mark.parametrize(
    ("chances", "deciding"),
    [
        ((0.5,), None),
        ((0.5, 0.1, 0.1, 0), 1),
        ((0.5, 0.15, 0.15, 0.01, 0.01, 0), 1),  # not the later slip of a player who was lost
        ((0.5, 0, 0.5, 0.5, 1), 4),  # the first was given back
        ((0.5, 0.5, 1, 0.5), 3),  # a win thrown away, in a game that ends level
        ((0.5, 0.45, 0.45, 0.4, 0.4, 0.35), None),  # nothing has been decided
        ((0.5, 0.4, 0.4, 0.3, 0.3, 0.2, 0.2, 0.1, 0.1, 0), None),  # lost by no one step
    ],
)
def test_the_deciding_step(chances, deciding):
    assert find_deciding_step(game_with(*chances)) == deciding


def test_accuracy_falls_with_what_was_given_up():
    perfect, slip, blunder = (game_with(*[0.5] * 41, after) for after in (0.48, 0.35, 0))
    scores = [measure_accuracy(game, 1) for game in (perfect, slip, blunder)]
    assert 100 == scores[0] > scores[1] > scores[2] > 0
    assert scores[2] < 85
    assert measure_accuracy(blunder, 2) == measure_accuracy([], 1) == 100


def test_steps_in_a_lost_game_hardly_mend_accuracy():
    short, long = (measure_accuracy(game_with(0.5, *[0] * steps), 1) for steps in (1, 21))
    assert long < short + 20


def test_a_draw_that_only_the_history_offered_and_was_missed_hides_no_earlier_blunder():
    steps = game_with(0.5, 0, 0.5, 0, 0)
    steps[1:] = [step._replace(keeps_value=True) for step in steps[1:]]
    assert find_deciding_step(steps) == 1
