import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from bench.dots.positions import after_medium
from kmcore.budget import Budget
from kmcore.dots.eval.parameters import Network
from kmcore.dots.search.dispatch import NETWORK, open_kernel
from kmcore.dots.search.heuristic import HeuristicSearch
from kmcore.dots.weights import SHIPPED, read_weights
from tools.dots.loss import find_loss
from tools.dots.model import Pass, from_floats, initial_parameters, to_floats
from tools.dots.samples import Graph, Sample, Samples
from tools.dots.selfplay import Effort, play_games
from tools.dots.train import fit


@pytest.fixture(scope="module")
def samples():
    games = play_games(NETWORK, Effort(5, 5000, 0.5), np.random.default_rng(1))
    return Samples.pack(list(islice(games, 300)))


@pytest.mark.parametrize(("side", "edges"), [(3, 0), (4, 12), (5, 20), (7, 40)])
def test_the_trainer_computes_what_the_engine_does(side, edges):
    board = after_medium(side, edges, seed=1)._board
    graph = Graph.of(board)
    steps = graph.arcs["edge"].tolist()
    batch = Samples.pack([Sample(graph, 0, [0] * len(steps))])
    floats = to_floats(initial_parameters(np.random.default_rng(side)))
    search = HeuristicSearch(board, open_kernel(board, Budget(0), network=Network(floats)))
    is_loony = graph.arcs["gate"] == 3  # the search caps the margins of those
    margins = np.array([search.margin(step) for step in steps])
    expected = Pass(from_floats(floats), batch).move_margins
    assert margins[~is_loony] == pytest.approx(expected[~is_loony], abs=1e-3)


def test_the_gradients_match_finite_differences(samples):
    rng = np.random.default_rng(2)
    batch = next(samples.batches(8, 1, rng))
    parameters = {name: each.astype(float) for name, each in initial_parameters(rng).items()}
    by_margin, by_move_margin = rng.normal(size=8), rng.normal(size=len(batch.arcs))

    def total(parameters):
        result = Pass(parameters, batch)
        return result.margins @ by_margin + result.move_margins @ by_move_margin

    for name, gradient in Pass(parameters, batch).gradients(by_margin, by_move_margin).items():
        nudge = 1e-8 * rng.normal(size=gradient.shape)
        change = total(parameters | {name: parameters[name] + nudge}) - total(parameters)
        assert change == pytest.approx((gradient * nudge).sum(), rel=1e-3), name


def test_fitting_lowers_the_error(samples):
    def error():
        result = Pass(parameters, samples)
        return find_loss(samples, result.margins, result.move_margins).error

    rng = np.random.default_rng(3)
    parameters = initial_parameters(rng)
    before = error()
    fit(parameters, samples, 100, 0.005, rng)
    assert error() < 0.75 * before


def test_a_second_run_goes_on_from_the_first_and_the_weights_record_both(tmp_path):
    command = [sys.executable, "-m", "tools.dots.train", tmp_path, "--positions", "50"]
    subprocess.run([*command, "--steps", "2", "--start", SHIPPED], check=True)
    subprocess.run([*command, "--steps", "3", "--playouts", "0"], check=True)
    weights = read_weights(tmp_path / "round-002.weights")
    *earlier, first, second = weights.commands.decode().splitlines()
    assert earlier == read_weights(SHIPPED).commands.decode().splitlines()
    assert ("--steps 2" in first, "--steps 3" in second) == (True, True)
    assert str(tmp_path) not in first
    Network(weights.floats)
