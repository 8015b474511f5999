"""One test for each weakness that Morris engines are known for."""

import pytest

from kmcore import Morris, Result
from tests.engine.morris.positions import (
    WIDEST,
    classic,
    cube_with_a_mill_to_block,
    scattered,
    think,
)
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
    assert think(cube_with_a_mill_to_block(), nodes).move == "Fg1"


@pytest.mark.parametrize("opening", ["Fc3 Bc3 Fc4", "Fa1 Bb2 Fa4", "Uc3 Fb2 Ue3 Fb4"])
def test_a_review_never_faults_the_step_that_the_engine_would_choose(opening):
    game = Morris()
    game.play(opening)
    game.push(think(game, 30_000).move)
    last = game.review(nodes=30_000 * len(game.moves), seed=1, time_ms=600_000).steps[-1]
    assert last.verdict in ("best", "inaccuracy")


def test_the_score_of_a_step_is_that_of_the_position_it_leads_to():
    game = Morris()
    game.play("Fc3 Bc3 Fc4")
    for ranked in game.hint(top=4, nodes=200_000, seed=1, time_ms=600_000).moves:
        game.push(ranked.move)
        assert ranked.score == pytest.approx(-think(game, 30_000).score, abs=100)
        game.pop()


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
    # A node on the cube takes over 100 ns on any machine, and a slow one only searches fewer.
    assert game.best_move(time_ms=1).nodes < 10_000
