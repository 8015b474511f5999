"""One test for each weakness that Morris engines are known for."""

import pytest

from kmcore import Morris, Result
from tests.engine.morris.positions import LAYOUTS, WIDEST, classic, cube, scattered, think
from tests.engine.morris.search.oracle import wins_within


def test_when_ahead_it_does_not_shuffle_into_repetition():
    gold, coral = {"a1", "b4", "d2", "d6", "f4", "g7", "c5"}, "c3 e5 g1 a7"
    favourite = think(classic(gold, coral), 20_000).move
    origin, target = favourite.split("-")
    # Come to the same position by a history in which that step would draw.
    game = classic(gold - {origin} | {target}, coral, turn=2)
    there_and_back = ["g1-g4", f"{target}-{origin}", "g4-g1", favourite]
    game.play(there_and_back * 2)
    assert game.result == Result(None, "repetition")
    game.pop()
    choice = think(game, 20_000)
    assert choice.move != favourite
    assert choice.score > 0


@pytest.mark.parametrize("seed", range(3))
def test_when_ahead_it_wins(seed):
    game = Morris(position=scattered("cube", (34, 22), seed))
    while not game.result:
        level = "hard" if game.turn == 1 else "medium"
        game.push(game.best_move(level, nodes=3000, seed=seed, time_ms=60_000).move)
    assert game.result.winner == 1


def test_it_blockades_rather_than_capture_and_let_the_enemy_fly():
    game = classic("b4 d1 d2 d6 d7 e4 e5", "f2 f4 g1 g4")
    choice = think(game, 20_000)
    assert (choice.move, choice.win_in) == ("d7-g7", 3)
    game.push("e5-d5")
    assert game.state().captures_owed == 1
    assert not wins_within(game, 1, 4)


@pytest.mark.parametrize("nodes", [1, 50, 1000, 50_000])
def test_it_blocks_an_obvious_mill_however_little_it_may_think(nodes):
    assert think(classic("d2 f4", "b2 b4", hands=(7, 7)), nodes).move == "b6"
    assert think(cube("Fa1 Uc3", "Bb2 Bb4", hands=(40, 40)), nodes).move == "Bb6"


@pytest.mark.parametrize("is_its_own", [True, False])
def test_early_on_the_cube_it_closes_or_blocks_the_only_mill_wherever_that_is(is_its_own):
    missed = 0
    for *two, gap in LAYOUTS["cube"].mills:
        far = ["Fc3", "Fe5"] if gap[0] != "F" else ["Bc3", "Be5"]
        game = cube(*((two, far) if is_its_own else (far, two)), hands=(40, 40))
        missed += think(game, 3000).move != gap
    assert missed == 0


@pytest.mark.parametrize("board", ["cube", "classic"])
def test_it_varies_its_opening(board):
    def opening(seed):
        game = Morris(board=board)
        for _ in range(3):
            game.push(think(game, 5000, seed).move)
        return game.moves

    openings = [opening(seed) for seed in range(12)]
    assert len({moves[0] for moves in openings}) >= 3
    assert len(set(map(tuple, openings))) >= 6


def test_it_heeds_its_limits_even_in_the_first_pass_of_the_widest_position():
    game = Morris(position=WIDEST)
    choice = think(game, 10)
    assert (choice.depth, choice.nodes) == (0, 10)
    # No machine searches a node in a nanosecond, and a slow one only searches fewer.
    assert game.best_move(time_ms=1).nodes < 1_000_000
