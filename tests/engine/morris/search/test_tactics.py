"""Positions with a right answer, found at a fixed node count and confirmed exhaustively."""

import pytest

from tests.engine.morris.positions import (
    LAYOUTS,
    classic,
    cube,
    cube_with_a_mill_to_block,
    cube_with_edges_taken,
    think,
)
from tests.engine.morris.search.oracle import (
    best_moves,
    material,
    outcome,
    value_of_move,
    wins_within,
)

NODES = 100_000
EARLY = {"hands": (30, 30)}
RING = "Fc3 Fc4 Fc5 Fd5 Fe5 Fe4 Fe3 "
FACE_BUT_ONE = " ".join(node for node in LAYOUTS["cube"].faces["F"] if node != "Fa1") + " "
# Sixteen pieces, far from the front face, that are several turns from any mill.
BYSTANDERS = "".join(f"{face}{node} " for face in "RUBD" for node in ("c3", "e5", "b6", "f2"))
STRAYS = "Rc3 Re5 Uc3 Ue5 Bc3 Be5 Dc3 "


@pytest.mark.parametrize(
    ("game", "turns", "answers"),
    [
        pytest.param(classic("a1 a4", "b2 b4", hands=(7, 7)), 2, "a7", id="mill"),
        pytest.param(classic("d2 f4", "b2 b4", hands=(7, 7)), 2, "b6", id="block"),
        pytest.param(classic("a1 g7", "d3 a4", hands=(2, 1)), 3, "g1", id="fork"),
        pytest.param(
            classic("a1 g7 d6 e3 c4 f2", "b2 b4 d5 f4", hands=(0, 1)), 2, "d6-b6", id="slide"
        ),
        pytest.param(classic("a1 g7 e3", "b2 b4 d6 f4"), 2, "a1-b6 g7-b6 e3-b6", id="flying block"),
        pytest.param(cube("Fa1 Fa4", "Bb2 Bb4", **EARLY), 2, "Fa7", id="cube mill"),
        pytest.param(cube_with_a_mill_to_block(), 2, "Fg1", id="cube block"),
        pytest.param(cube_with_edges_taken(RING + "Ub2 Ub4", STRAYS), 1, "Fd3", id="square"),
        pytest.param(
            cube(STRAYS, RING + "Ub2 Ub4", **EARLY, protect_mills=True),
            2,
            "Fd3",
            id="stop a square",
        ),
        pytest.param(
            cube("Ub2 Ub4 Ub6", "Bb2 Bb4 Rc3 Dc3", **EARLY, owed=1), 2, "xBb2 xBb4", id="capture"
        ),
    ],
)
def test_material(game, turns, answers):
    assert best_moves(game, turns, material)[1] == set(answers.split())
    assert think(game, NODES).move in answers.split()


def test_a_fork_on_the_cube():
    game = cube("Fa4 Fd1", "Bb2 Rc3", **EARLY)
    assert value_of_move(game, think(game, NODES).move, 3, material) == 1
    assert value_of_move(game, "Uc3", 3, material) < 1


@pytest.mark.parametrize(
    ("game", "steps", "reason"),
    [
        pytest.param(cube(FACE_BUT_ONE, STRAYS, hands=(5, 20)), 1, "ko", id="KO by placing"),
        pytest.param(cube(FACE_BUT_ONE + "Ld1", BYSTANDERS), 1, "ko", id="KO in 1"),
        pytest.param(cube(FACE_BUT_ONE + "Bg1", BYSTANDERS), 3, "ko", id="KO in 2"),
        pytest.param(cube(FACE_BUT_ONE + "Bd1", BYSTANDERS), 5, "ko", id="KO in 3"),
        pytest.param(classic("b2 d1 d5 d6 d7 e3 g4", "a1 a4 a7 b6"), 1, "blocked", id="blockade"),
        pytest.param(classic("b4 c4 d1 d6 e3 f2 g7", "b2 c3 c5 d3"), 3, "blocked", id="blockade 2"),
        pytest.param(classic("a4 b4 d2 d3 e5 f6 g7", "c3 c4 c5 d7"), 5, "blocked", id="blockade 3"),
        pytest.param(classic("a1 g7 e3", "b2 c5 f6"), 4, "too_few_pieces", id="flying fork"),
        pytest.param(
            cube(RING + "Lb2", STRAYS + "Lc3 Le5 Db6 Ub6"), 5, "too_few_pieces", id="flying square"
        ),
    ],
)
def test_the_quickest_win(game, steps, reason):
    choice = think(game, NODES)
    assert choice.win_in == steps
    assert wins_within(game, 1, steps, attacks=lambda game: [think(game, NODES).move])
    game = game.copy()
    game.play(choice.pv)
    while not game.result:
        game.push(think(game, NODES).move)
    assert game.result.reason == reason


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        pytest.param(cube(STRAYS, FACE_BUT_ONE, hands=(20, 5)), "Fa1", id="placing"),
        pytest.param(cube(BYSTANDERS + "Re3 Rd2", FACE_BUT_ONE + "Ld1"), "Rd2-Rd3", id="capturing"),
    ],
)
def test_stopping_a_ko(game, answers):
    assert best_moves(game, 2, outcome) == (0, set(answers.split()))
    assert think(game, NODES).move in answers.split()
