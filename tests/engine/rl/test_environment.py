import warnings
from functools import partial

import pytest

from kmcore import InvalidOptionsError
from kmcore.rl import env

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of their own API
    from pettingzoo import test as their_tests

KINDS = [{}, {"opponent": 5}, {"opponent": "medium", "seat": 2}]

# They warn of any observation that is a dictionary, but for those of their own environments.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy array|space for each agent probably)"
)


def play(environment, seed):
    environment.reset(seed=seed)
    rewards = {}
    for agent in environment.agent_iter():
        seen, rewards[agent], is_over, _, _ = environment.last()
        environment.step(None if is_over else int(seen["action_mask"].argmax()))
    return rewards, environment.unwrapped.game


@pytest.mark.parametrize("board", ["dots", "classic", "cube"])
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_pettingzoos_own_tests(board, kind):
    their_tests.api_test(env(board, **kind), num_cycles=500)
    their_tests.seed_test(partial(env, board, **kind))


def test_the_winner_gets_one_and_the_loser_minus_one():
    rewards, game = play(env("dots", rows=1, cols=1), seed=0)
    assert (rewards, game.result.winner) == ({"player_0": -1, "player_1": 1}, 2)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_strength_is_the_opponent_and_follows_the_seed(seat):
    environment = env("classic", opponent=14, seat=seat)
    (rewards, first), (_, same), (_, other) = (play(environment, seed) for seed in (1, 1, 2))
    assert rewards == {f"player_{seat - 1}": -1}
    assert first.moves == same.moves != other.moves


def test_it_renders_as_the_game_prints():
    environment = env("classic", render_mode="ansi")
    environment.reset()
    environment.step(0)
    assert environment.render() == str(environment.unwrapped.game)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"board": "chess"}, InvalidOptionsError, "the games are dots, classic and cube"),
        ({"rows": 9}, InvalidOptionsError, "from 1 to 7"),
        ({"opponent": 0}, ValueError, "from 1 to 20"),
        ({"seat": 0}, ValueError, "seat must be"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, error, message):
    with pytest.raises(error, match=message):
        env(**arguments)
