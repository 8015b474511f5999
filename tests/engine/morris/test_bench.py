"""The match runner and the tuner, on which every choice about the search rests."""

import sys
from random import Random

import numpy as np
import pytest

from bench.morris.arena import Pairing, describe_score, random_opening
from bench.morris.fitting import fit_outcomes, sigmoid
from bench.morris.lessons import Lessons
from bench.morris.network import fit_network, terms_of
from bench.morris.peers import UciPlayer
from bench.morris.players import SearchPlayer
from bench.morris.selfplay import play
from bench.morris.tables import as_module
from bench.morris.tune import fit_evaluation, fit_ordering
from kmcore import Morris
from kmcore.morris.weights import Weights, read_weights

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
    tallies = [Pairing(board, stronger, weaker).play(opening) for opening in range(6)]
    assert sum(tally.points.total() for tally in tallies) == 12
    assert np.mean([tally.samples for tally in tallies]) >= 0.7


def test_scores_become_elo():
    assert describe_score([0.5, 1] * 50) == "75.0% ± 4.9%, Elo +191 (+148 to +240)"


def test_an_outside_engine_is_told_the_game_and_heard(tmp_path):
    path = tmp_path / "engine"
    path.write_text(f"#!{sys.executable}{ENGINE}")
    path.chmod(0o755)
    game = Morris(board="classic")
    game.push("a4")
    player = UciPlayer(str(path))
    with player._process:
        assert (player.play(game, 0, 0), player.usage.nodes) == ("g4", 12)


def test_the_fit_recovers_known_weights():
    features = np.random.default_rng(0).normal(size=(2000, 3))
    weights = np.array([1.0, -0.5, 0.0])
    fitted = fit_outcomes(features, sigmoid(features @ weights), np.zeros(3), 0.01)
    assert fitted == pytest.approx(weights, abs=0.01)


def test_units_learn_what_no_weighted_sum_can():
    counts = np.random.default_rng(0).integers(8, size=(300, 2))
    logits = np.abs(counts[:, 0] - counts[:, 1]) / 2 - 1

    def worst_error(units):
        stages, prior, read = np.zeros(300, int), np.zeros(7), np.ones(2, bool)
        net = fit_network(counts, stages, sigmoid(logits), prior, read, units, 1)
        together = np.minimum(counts @ net.inputs + net.biases, 0) @ net.outputs[0]
        return np.abs(terms_of(counts) @ net.terms[:, 0] + together - logits).max()

    assert worst_error(units=8) < 0.3 < 1 < worst_error(units=0)


def test_fitted_weights_survive_being_written_as_tables():
    rng, lessons = Random(0), Lessons(memory=0.9)
    players = [SearchPlayer("classic", nodes=200)] * 2
    for _ in range(10):
        lessons.study(play(random_opening("classic", 4, rng), players, rng), 100)
    weights = Weights(*fit_evaluation(lessons, "classic", 1), fit_ordering(lessons, "classic"))
    module = {}
    exec(as_module("classic", weights), module)
    assert read_weights(module["EVALUATION"], module["UNITS"], module["ORDERING"]) == weights
