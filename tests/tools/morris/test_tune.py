"""The tuner, from self-play games to the engine's tables."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from kmcore.morris.eval.weights import CONNECTIONS, TERMS, read_table
from kmcore.morris.ordering.weights import POLICY_FEATURES
from kmcore.morris.search.networks import Weights, fitted_weights, load_networks
from tools.morris.dataset import Dataset
from tools.morris.export import weight_modules
from tools.morris.openings import random_opening
from tools.morris.players import SearchPlayer
from tools.morris.regression import logistic_regression, sigmoid
from tools.morris.selfplay import play
from tools.morris.trainer import terms_of, train_network
from tools.morris.tune import fit_evaluation, fit_policy


def test_the_fit_recovers_known_weights():
    features = np.random.default_rng(0).normal(size=(2000, 3))
    weights = np.array([1.0, -0.5, 0.0])
    fitted = logistic_regression(features, sigmoid(features @ weights), np.zeros(3), 0.01)
    assert fitted == pytest.approx(weights, abs=0.01)


def test_the_hidden_layer_learns_what_no_weighted_sum_can():
    counts = np.random.default_rng(0).integers(8, size=(300, 2))
    logits = np.abs(counts[:, 0] - counts[:, 1]) / 2 - 1

    def worst_error(neurons):
        stages, prior, is_input = np.zeros(300, int), np.zeros(7), np.ones(2, bool)
        net = train_network(counts, stages, sigmoid(logits), prior, is_input, neurons, 1)
        hidden = np.minimum(counts @ net.inputs + net.biases, 0) @ net.outputs[0]
        return np.abs(terms_of(counts) @ net.linear[:, 0] + hidden - logits).max()

    assert worst_error(neurons=8) < 0.3 < 1 < worst_error(neurons=0)


def test_fitted_weights_survive_being_written_as_tables():
    rng, data = Random(0), Dataset(td_lambda=0.9)
    players = [SearchPlayer("classic", nodes=200)] * 2
    for _ in range(10):
        data.add(play(random_opening("classic", 4, rng), players, rng), 100)
    weights = Weights(*fit_evaluation(data, "classic", 1), fit_policy(data, "classic"))
    tables = {}
    for source in weight_modules("classic", weights).values():
        exec(source, tables)
    rows = {"LINEAR": TERMS, "HIDDEN": CONNECTIONS, "POLICY": POLICY_FEATURES}
    assert Weights(*(read_table(tables[name], rows[name]) for name in rows)) == weights


@pytest.mark.parametrize("board", ["cube", "classic"])
def test_the_shipped_tables_are_what_the_tuner_would_write(board):
    for path, source in weight_modules(board, fitted_weights(board)).items():
        assert path.read_text() == source


@pytest.mark.full
@pytest.mark.parametrize("package", ["tools", "bench"])
def test_the_commands_turn_self_play_into_weights(package, tmp_path):
    def run(module, *arguments):
        command = [sys.executable, "-m", f"{package}.morris.{module}", *arguments]
        return subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)

    games, weights = tmp_path / "games.jsonl", tmp_path / "weights.json"
    player = ["--player", "hard:nodes=200", "--vary", "reduction=40/70"]
    assert "lmr_scale 70 against 40" in run("selfplay", "classic", games, "--seconds", "2", *player)
    run("tune", games, "--memory", "0.8", "--output", weights)
    fitted = Weights(*json.loads(weights.read_text()))
    assert fitted != fitted_weights("classic")
    load_networks(fitted)
