"""The players on whose matches every choice about the search rests."""

import sys
from functools import partial

import pytest

from bench.morris.peers import kinds_for
from kmcore.match.runner import Match
from kmcore.match.specs import make_player
from tests.engine.match.programs import fake_engine


def match(board, first, second, **fields):
    make = partial(make_player, kinds=kinds_for(board))
    return Match(board, first, second, make=make, **{"random_steps": 4} | fields)


@pytest.mark.parametrize(
    ("board", "stronger", "weaker"),
    [
        ("cube", "medium", "easy"),
        ("cube", "hard:nodes=500", "medium"),
        ("classic", "hard:nodes=3000", "two-turn"),
        ("classic", "hard:nodes=3000", "plain:nodes=3000"),
    ],
)
def test_the_stronger_player_wins_a_match(board, stronger, weaker):
    tally = match(board, stronger, weaker).total(range(6))
    assert tally.points.total() == 12
    assert sum(tally.samples) / 6 >= 0.7


def test_a_game_is_adjudicated_only_when_both_players_agree():
    def ending(second):
        return match("cube", "hard:nodes=1000", second, resign_score=700).total([0])

    assert ending("hard:nodes=10").endings == {"adjudicated": 2}
    assert ending("hard:nodes=10").points == {1: 2}
    assert "adjudicated" not in ending("easy").endings


def test_another_installation_plays_whole_games():
    other = f"release:python={sys.executable},nodes=2000"
    [theirs] = match("classic", other, "easy", random_steps=0).run([0])
    [ours] = Match("classic", "hard:nodes=2000", "easy").run([0])
    assert theirs.points == {1: 2}
    assert [game.moves for game, _ in theirs.games] == [game.moves for game, _ in ours.games]


def test_sanmills_depth_is_steered_toward_its_time(tmp_path):
    options = "SkillLevel", "DrawOnHumanExperience", "DeveloperMode", "FocusOnBlockingPaths"
    engine = fake_engine(tmp_path, "'info score 0 bestmove', game.legal_moves[0]", options)
    match("classic", "easy", f"uci:path={engine},ms=5000", seats=(1,)).total(range(3))
    assert "SkillLevel value 9" in engine.with_suffix(".log").read_text()
