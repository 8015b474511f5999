import pytest

from kmcore import Dots
from tests.engine.dots.positions import ending, played, with_free


def choices(game, level):
    return {game.best_move(level, seed=seed).move for seed in range(60)}


def capturable_in_a_row(model, free):
    """How many boxes can be taken one after another."""
    for edge in free:
        if closed := model.closed_by(edge, free):
            return len(closed) + capturable_in_a_row(model, free - {edge})
    return 0


@pytest.mark.parametrize("seed", range(60))
def test_medium_takes_a_box_or_else_gives_the_fewest(seed):
    game, model = ending(seed, free_edges=4 + seed // 2)
    allowed = {edge for edge in model.free if model.closed_by(edge, model.free)}
    if not allowed:
        sacrifices = {edge: capturable_in_a_row(model, model.free - {edge}) for edge in model.free}
        allowed = {edge for edge in sacrifices if sacrifices[edge] == min(sacrifices.values())}
    assert choices(game, "medium") <= allowed


def test_medium_opens_the_shorter_chain_by_any_of_its_edges():
    game = with_free("a1-a2 b1-b2 c1-c2 d1-d2 a2-a3 a3-b3", rows=2, cols=3)
    assert choices(game, "medium") == {"a2-a3", "a3-b3"}


def test_easy_often_misses_a_box_and_still_favours_it():
    game = played("a1-b1 a1-a2 a2-b2")
    moves = [game.best_move("easy", seed=seed).move for seed in range(200)]
    assert 20 < moves.count("b1-b2") < 100


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_levels_without_search_give_no_score(level):
    choice = Dots().best_move(level)
    assert (choice.score, choice.proven, choice.pv) == (None, False, [choice.move])
