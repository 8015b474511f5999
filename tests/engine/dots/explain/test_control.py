from random import Random

import pytest

from kmcore import Dots
from tests.engine.dots.positions import with_free

TWO_CHAINS = " ".join(f"{x}{y}-{x}{y + 1}" for x in "abcdef" for y in (1, 2))


def control(game, **limits):
    return game.hint(1, **{"time_ms": 60_000} | limits).control


@pytest.mark.parametrize(("rows", "cols"), [(3, 3), (4, 4), (5, 5), (4, 7), (6, 6), (7, 7)])
def test_the_first_player_wants_dots_and_long_chains_to_add_up_to_an_even_number(rows, cols):
    game = Dots(rows=rows, cols=cols)
    want = ["odd", "even"] if (rows + 1) * (cols + 1) % 2 else ["even", "odd"]
    for move in ("a1-b1", "c2-c3", "a3-a4"):
        found = control(game, nodes=1)
        assert (found.want, found.long_chains) == (want, 0)
        game.push(move)


def test_control_is_with_the_player_who_need_not_open_a_chain():
    must_open = control(with_free(TWO_CHAINS, rows=3, cols=5))
    assert (must_open.player, must_open.proven, must_open.long_chains) == (2, True, 2)
    assert must_open.want == ["odd", "even"]
    spare_move = control(with_free(f"{TWO_CHAINS} a3-a4 a4-b4", rows=3, cols=5))
    assert (spare_move.player, spare_move.want) == (1, ["even", "odd"])


def test_without_a_long_chain_to_come_nobody_has_control():
    found = control(with_free("a1-a2 a1-b1 d2-e2 e1-e2", rows=1, cols=4))
    assert (found.player, found.proven, found.long_chains) == (None, True, 0)


def test_the_rule_follows_a_chain_through_its_double_deal():
    game = with_free(TWO_CHAINS, rows=3, cols=5)
    seen = []
    for move in ["a1-a2", "b1-b2", "c1-c2", "d1-d2", "f1-f2", "e1-e2", "a2-a3"]:
        game.push(move)
        found = control(game)
        seen.append((found.long_chains, found.want[1], found.player))
    assert seen == [(2, "even", 2)] * 4 + [(1, "odd", 2)] * 3


@pytest.mark.parametrize("seed", range(20))
def test_once_only_long_chains_and_loops_are_left_the_rule_names_the_controller(seed):
    game, rng = Dots(rows=6, cols=6), Random(seed)
    while True:
        hint = game.hint(1, nodes=1)
        sizes = [len(chain.boxes) for chain in hint.chains if not chain.open]
        if sum(sizes) == 36 - sum(game.scores) and min(sizes) > 2:
            break
        game.push(game.best_move("medium", seed=rng.getrandbits(32)).move)
        if game.result:
            game = Dots(rows=6, cols=6)
    found = control(game)
    assert (found.player, found.proven) == (3 - game.turn, True)
    assert found.want[found.player - 1] == ["even", "odd"][found.long_chains % 2]
