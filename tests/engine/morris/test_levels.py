import pytest

from kmcore import Morris
from tests.engine.morris.positions import LAYOUTS, classic, cube

RING = "Fc3 Fc4 Fc5 Fd5 Fe5 Fe4 Fe3"
FACE = set(LAYOUTS["cube"].faces["F"]) - {"Fd2"}


def medium_moves(game):
    return {game.best_move("medium", seed=seed).move for seed in range(30)}


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        pytest.param(classic("a1 a4", "b2 b4", hands=(7, 7)), {"a7"}, id="closes before blocking"),
        pytest.param(classic("a1 g7", "b2 b4", hands=(7, 7)), {"b6"}, id="blocks"),
        pytest.param(classic("a1 g7 d6 e3", "b2 b4 f6 c5", hands=(0, 1)), {"d6-b6"}, id="slides"),
        pytest.param(cube(RING + " Bb2 Bb4", "Uc3", hands=(9, 9)), {"Fd3"}, id="closes a square"),
        pytest.param(cube("Uc3", RING + " Bb2 Bb4", hands=(9, 9)), {"Fd3"}, id="stops a square"),
        pytest.param(cube("Bb2 Bb4", FACE, hands=(9, 9)), {"Fd2"}, id="stops a KO"),
        pytest.param(
            classic("a1 a4 a7", "b2 b4 e5", hands=(6, 6), owed=1), {"xb2", "xb4"}, id="captures"
        ),
    ],
)
def test_medium(game, moves):
    assert medium_moves(game) == moves


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_seed_decides_among_equals(level):
    moves = [Morris().best_move(level, seed=seed).move for seed in [*range(10), 0]]
    assert len(set(moves)) > 5
    assert moves[0] == moves[-1]
