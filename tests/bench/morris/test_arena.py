"""The match runner, on which every choice about the search rests."""

import sys
from random import Random

import numpy as np
import pytest

from bench.morris.arena import Pairing, play_out
from bench.morris.peers import InstalledPlayer, UciPlayer
from kmcore import Morris
from tools.morris.players import LevelPlayer

ENGINE = """
import sys
for line in sys.stdin:
    if line.startswith("isready"):
        print("readyok", flush=True)
    elif line.startswith("position"):
        last = line.split()[-1]
    elif line.startswith("go"):
        print("info nodes 12 score 0 bestmove", last.replace("a", "g"), flush=True)
"""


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
    matches = [Pairing(board, stronger, weaker).play(opening) for opening in range(6)]
    assert sum(match.points.total() for match in matches) == 12
    assert np.mean([match.samples for match in matches]) >= 0.7


def test_a_game_is_adjudicated_only_when_both_players_agree():
    def ending(second):
        return Pairing("cube", "hard:nodes=1000", second, resign_score=700).play(0)

    assert ending("hard:nodes=10").endings == {"adjudicated": 2}
    assert ending("hard:nodes=10").points == {1: 2}
    assert "adjudicated" not in ending("easy").endings


def test_another_installation_plays_whole_games():
    player = InstalledPlayer(sys.executable, nodes=2000)
    with player._process:
        for colour in (1, 2):
            seats = {colour: player, 3 - colour: LevelPlayer("easy")}
            assert play_out(Morris(board="classic"), seats, Random(0)).winner == colour


def test_an_outside_engine_is_told_the_game_and_heard(tmp_path):
    path = tmp_path / "engine"
    path.write_text(f"#!{sys.executable}{ENGINE}")
    path.chmod(0o755)
    game = Morris(board="classic")
    game.push("a4")
    player = UciPlayer(str(path))
    with player._process:
        assert (player.play(game, 0, 0), player.usage.nodes) == ("g4", 12)
