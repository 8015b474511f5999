import copy
from random import Random

import numpy as np
import pytest

from kmcore import Dots, Morris
from kmcore.rl import Actions
from tests.engine.morris.positions import classic, cube, scattered

GAMES = [Dots(), Dots(7, 1, "icelandic"), Dots(7, 7), Morris("classic"), Morris()]


def sliding_cube():
    return Morris(position=scattered("cube", (20, 20), seed=1))


def test_the_actions_are_those_that_models_have_been_trained_on():
    dots, flat, solid = Actions(Dots()), Actions(Morris("classic")), Actions(Morris())
    assert (dots.size, flat.size, solid.size) == (40, 624, 348)
    assert [dots.of(edge) for edge in ("a5-b5", "d1-e1", "a4-a5", "e1-e2")] == [
        [0],
        [19],
        [20],
        [39],
    ]
    assert [flat.of(move) for move in ("a1", "g7", "xa4", "a4-a7xg7")] == [
        [0],
        [23],
        [25],
        [74, 47],
    ]
    assert [solid.of(move) for move in ("Fa4", "xFa4", "Fa4-Fa1")] == [[1], [117], [233, 0]]


@pytest.mark.parametrize("start", GAMES, ids=lambda game: game.position[-12:])
def test_the_legal_actions_are_just_those_of_the_legal_moves_through_a_whole_game(start):
    game, rng = start.copy(), Random(1)
    actions = Actions(game)
    while game.turn:
        spelled = {move: actions.of(move) for move in game.legal_moves}
        move, made = rng.choice(game.legal_moves), []
        for action in spelled[move]:
            onward = {each[len(made)] for each in spelled.values() if each[: len(made)] == made}
            assert actions.legal() == sorted(onward) == actions.mask().nonzero()[0].tolist()
            actions.apply(np.int64(action))
            made.append(action)
        assert game.moves[-1] == move
    assert actions.legal() == []


@pytest.mark.parametrize("game", [*GAMES, sliding_cube()], ids=lambda game: game.position[-12:])
def test_any_other_action_is_refused_and_changes_nothing(game):
    actions = Actions(game.copy())
    actions.apply(actions.legal()[0])
    legal, position = actions.legal(), actions.game.position
    for action in {-1, 2**70, *range(actions.size + 1)} - set(legal):
        with pytest.raises(ValueError, match="is not legal now"):
            actions.apply(action)
    with pytest.raises(TypeError):
        actions.apply(float(legal[0]))
    assert (actions.legal(), actions.game.position) == (legal, position)


def test_a_lift_is_copied_and_seen_and_is_forgotten_if_the_game_moves_on():
    actions = Actions(sliding_cube())
    lift = actions.legal()[0]
    actions.apply(lift)
    for twin in (actions.copy(), copy.deepcopy(actions)):
        assert twin.observation()[:, 2].nonzero()[0].tolist() == [lift - 232]
        twin.apply(twin.legal()[0])
    assert (actions.game.moves, actions.lifted) == ([], lift)
    actions.game.push(actions.game.legal_moves[-1])
    assert (actions.lifted, min(actions.legal()) >= 116) == (None, True)


def test_a_dots_observation_is_the_board_as_drawn():
    game = Dots(2, 1)
    game.play("a1b1 a1a2 a2b2 b1b2")
    mine, theirs = Actions(game).observation(), Actions(game).observation(1)
    assert mine[..., 0].tolist() == [[0, 0, 0], [0, 0, 0], [0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert (mine[3, 1].tolist(), theirs[3, 1].tolist()) == ([0, 1, 0, 1, 1], [0, 0, 1, 0, 1])


def test_a_morris_observation_has_the_pieces_and_the_counts():
    actions = Actions(classic("a1 a4 a7", "b2 g7", hands=(3, 6), owed=1, quiet=25))
    assert actions.observation()[0] == pytest.approx([1, 0, 0, 1, 3 / 9, 6 / 9, 1 / 4, 1 / 4])
    assert actions.observation(2)[23] == pytest.approx([1, 0, 0, 0, 6 / 9, 3 / 9, 1 / 4, 1 / 4])
    assert Actions(cube("Fa1", "Fa4", hands=(9, 9))).observation().shape == (116, 8)
