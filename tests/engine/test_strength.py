from itertools import pairwise
from random import Random

import pytest

from kmcore import Dots, Morris
from kmcore.calibration.ladder import LADDERS, MAX_QUICK_STRENGTH, Skill, skill_between
from tests.engine.morris.positions import classic, cube, cube_with_edges_taken, scattered
from tests.nim.game import Nim
from tools.calibration.boards import BOARDS, points

MIDDLE = 10
CHEAP = range(1, 17)


def finish(game, players, seed):
    rng = Random(seed)
    while game.turn:
        player = players[game.turn - 1]
        choice = {"level": player} if isinstance(player, str) else {"strength": player}
        game.push(game.best_move(**choice, seed=rng.getrandbits(32)).move)
    return game


def score(board, one, other, games):
    seats = [1 + number % 2 for number in range(games)]
    orders = {1: (one, other), 2: (other, one)}
    results = [points(finish(BOARDS[board](), orders[at], n), at) for n, at in enumerate(seats)]
    return sum(results) / games


def after_medium(board, steps):
    game = BOARDS[board]()
    for number in range(steps):
        game.push(game.best_move("medium", seed=number).move)
    return game


def choices(game, strength, seeds=20):
    return {game.best_move(strength=strength, seed=seed).move for seed in range(seeds)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strength": 0}, "from 1 to 20, not 0"),
        ({"strength": 21}, "from 1 to 20, not 21"),
        ({"strength": 5, "level": "hard"}, "not both"),
        ({"strength": 5, "time_ms": -1}, "time_ms must be"),
        ({"strength": 5, "nodes": 0}, "nodes must be"),
    ],
)
def test_a_bad_strength_or_limit_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        Dots().best_move(**arguments)


@pytest.mark.parametrize("board", BOARDS)
def test_twenty_is_hard(board):
    game, limits = after_medium(board, 12), {"nodes": 5000, "seed": 3, "time_ms": 60_000}
    top, hard = game.best_move(strength=20, **limits), game.best_move("hard", **limits)
    assert (top.pv, top.score, top.nodes) == (hard.pv, hard.score, hard.nodes)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("strength", [1, MAX_QUICK_STRENGTH, 16])
def test_a_seed_alone_repeats_a_step_whatever_was_searched_before(board, strength):
    game = after_medium(board, 14)
    first = game.best_move(strength=strength, seed=5)
    game.best_move(time_ms=20)
    again = game.best_move(strength=strength, seed=5)
    assert (first.pv, first.score, first.nodes) == (again.pv, again.score, again.nodes)
    assert 0 <= first.chance <= 1


@pytest.mark.parametrize("board", BOARDS)
def test_the_clock_has_no_say_in_a_quick_strength(board):
    game = after_medium(board, 17)
    for seed in range(10):
        limits = {"strength": MAX_QUICK_STRENGTH, "seed": seed}
        assert game.best_move(**limits, time_ms=0).pv == game.best_move(**limits).pv


def test_limits_that_are_given_still_bound_a_high_strength():
    assert Morris().best_move(strength=19, nodes=50).nodes == 50
    assert Morris().best_move(strength=19, time_ms=0).depth == 0


@pytest.mark.parametrize("board", BOARDS)
def test_a_shipped_ladder_only_climbs(board):
    ladder = LADDERS[board]
    assert len(ladder.skills) == 19
    for lower, higher in pairwise(ladder.skills):
        assert lower != higher
        assert lower.nodes <= higher.nodes
        assert lower.noise >= higher.noise
    assert ladder.levels["easy"] < ladder.levels["medium"] < ladder.levels["hard"] == 20
    in_best_form = skill_between(ladder.skills, MAX_QUICK_STRENGTH - 1 + ladder.form)
    assert in_best_form.nodes <= 3000
    in_worst_form = skill_between(ladder.skills, MIDDLE - 1 - ladder.form)
    assert in_worst_form.greed > in_worst_form.noise


@pytest.mark.parametrize(("board", "games"), [("dots-4x4", 60), ("classic", 60), ("cube", 20)])
def test_higher_strengths_win(board, games):
    assert score(board, 1, "easy", games) < 0.7
    assert score(board, 6, 1, games) > 0.8
    assert score(board, 12, 6, games) > 0.8
    assert score(board, 13, "medium", games) > 0.8


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (2, 2), (3, 5), (6, 6), (7, 7)])
def test_every_board_of_dots_has_the_ladder(size):
    game = finish(Dots(rows=size[0], cols=size[1]), (3, 12), seed=1)
    assert sum(game.scores) == size[0] * size[1]


@pytest.mark.parametrize("strength", range(MIDDLE, 20))
def test_from_the_middle_up_a_free_box_or_a_mill_is_taken(strength):
    seeds = 20 if strength in CHEAP else 1
    dots = Dots()
    dots.play("a1-b1 a1-a2 a2-b2")
    assert choices(dots, strength, seeds) == {"b1-b2"}
    assert choices(classic("a1 a4 d2 f4", "b2 d6 e3 g7", hands=(2, 2)), strength, seeds) == {"a7"}
    if strength in CHEAP:  # a deep search finds cause here, as hard does, to make a fork first
        assert choices(cube_with_edges_taken("Fc3 Fc4", "Uc3 Dd5"), strength) == {"Fc5"}


@pytest.mark.parametrize("strength", range(MIDDLE, 17))
def test_from_the_middle_up_a_mill_is_blocked(strength):
    assert choices(classic("d2 f4", "b2 b4", hands=(7, 7)), strength) == {"b6"}


def test_the_lowest_strength_overlooks_things():
    dots = Dots()
    dots.play("a1-b1 a1-a2 a2-b2")
    assert len(choices(dots, 1)) > 5
    assert len(choices(classic("a1 a4", "b2 d6", hands=(7, 7)), 1)) > 5


@pytest.mark.parametrize("strength", CHEAP)
def test_every_strength_takes_a_win_in_one_turn(strength):
    assert choices(classic("a1 a4 d7 g1", "b2 f4 e5"), strength) == {"d7-a7"}
    face = set(Morris().layout().faces["F"]) - {"Fd2"}
    assert choices(cube(face, "Uc3", hands=(9, 9)), strength, seeds=5) == {"Fd2"}


@pytest.mark.parametrize("strength", [MIDDLE, 12, 14])
def test_a_won_game_is_finished_against_a_flier_who_blocks(strength):
    starts = [Morris(board="classic", position=scattered("classic", (7, 3), n)) for n in range(30)]
    ends = [finish(game, (strength, "medium"), seed=1).result for game in starts if game.turn]
    assert sum(end.winner == 1 for end in ends) >= 0.9 * len(ends)


def test_form_holds_for_a_game_and_differs_between_games():
    ladder = LADDERS["cube"]
    assert ladder.skill(10, "one game") == ladder.skill(10, "one game")
    assert len({ladder.skill(10, f"game {number}") for number in range(10)}) == 10


def test_skills_are_interpolated():
    skills = [Skill(nodes=9, noise=99, horizon=0), Skill(nodes=999, noise=0, horizon=1)]
    assert skill_between(skills, 0.5) == Skill(nodes=99, noise=9, horizon=0.5)
    assert [skill_between(skills, index) for index in (0, 1)] == skills


def test_a_game_with_no_ladder_plays_the_nearest_level():
    assert Nim().best_move(strength=19).proven
    assert not Nim().best_move(strength=2).proven
