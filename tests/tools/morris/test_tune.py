"""The commands, from self-play games to weights that play."""

import subprocess
import sys
from pathlib import Path

import pytest

from kmcore.morris.search.networks import load_networks
from kmcore.morris.weights import read_weights, shipped_path
from tools.morris.games import read_games

pytestmark = pytest.mark.full


def run(module, *arguments):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)


@pytest.mark.parametrize("package", ["tools", "bench"])
def test_the_commands_turn_self_play_into_weights(package, tmp_path):
    games, weights = tmp_path / "games.jsonl", tmp_path / "weights"
    options = ["--seconds", 3, "--player", "hard:nodes=200", "--vary", "reduction=40/70"]
    assert "lmr_scale 70 against 40" in run(
        f"{package}.morris.selfplay", "classic", games, *options
    )
    run(f"{package}.morris.tune", games, "--memory", 0.8, "--output", weights)
    assert read_weights(weights) != read_weights(shipped_path("classic"))
    load_networks("classic", read_weights(weights))


def test_training_goes_on_from_where_it_stopped(tmp_path):
    options = ["classic", tmp_path, "--games", 20, "--nodes", 100, "--processes", 1]
    assert "round 1" in run("tools.morris.train", *options, "--rounds", 1)
    first_games = read_games(tmp_path / "round-1-0.jsonl")
    output = run("tools.morris.train", *options, "--rounds", 2)
    assert ("round 1" in output, "round 2" in output) == (False, True)
    assert read_games(tmp_path / "round-1-0.jsonl") == first_games
    assert len(read_weights(tmp_path / "round-2.weights").commands.splitlines()) == 2
