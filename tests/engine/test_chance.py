import pytest

from kmcore import Dots
from kmcore.calibration.chance import MODELS, ChanceModel
from kmcore.line import Line
from tests.engine.morris.positions import classic
from tools.calibration.boards import BOARDS

LIMITS = {"nodes": 3000, "seed": 1, "time_ms": 60_000}


def test_a_model_is_symmetric_and_flat_within_its_band_of_draws():
    model = ChanceModel(spread=50, draw_margin=200)
    assert model.expected_result(0) == 0.5
    assert model.expected_result(50) < 0.53
    assert model.expected_result(200) == pytest.approx(0.75, abs=0.001)
    assert model.expected_result(-200) == pytest.approx(0.25, abs=0.001)


def test_only_a_known_outcome_is_certain():
    model = ChanceModel(spread=1, draw_margin=0)
    assert [model.chance(Line([], score, False, None)) for score in (-29_990, 29_990)] == [
        0.01,
        0.99,
    ]
    assert classic("a1 a4 d7 g1", "b2 f4 e5").best_move(**LIMITS).chance == 1
    assert Dots().best_move().chance == 0.5


@pytest.mark.parametrize("board", BOARDS)
def test_every_position_has_a_fitted_model_and_hints_in_order_of_chance(board):
    game = BOARDS[board]()
    while game.turn:
        assert game._stage in MODELS[board]
        chances = [each.chance for each in game.hint(4, **LIMITS).moves if not each.outcome]
        assert chances == sorted(chances, reverse=True)
        assert all(0 < chance < 1 for chance in chances)
        choice = game.best_move("medium", seed=len(game.moves))
        assert choice.chance is None
        game.push(choice.move)
