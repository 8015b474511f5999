"""The trainer's networks: their gradients, their learning, and what the engine makes of them."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from scipy.special import expit, log_expit

from kmcore.morris.eval.features import inputs_of
from kmcore.morris.search.networks import load_networks
from tools.morris.selfplay import play_games
from tools.morris.training.labels import label_by_td
from tools.morris.training.model import Model
from tools.morris.training.samples import Sampler
from tools.morris.training.value import POINTS_PER_LOGIT


@pytest.fixture(scope="module", params=["classic", pytest.param("cube", marks=pytest.mark.full)])
def trained(request):
    board, rng = request.param, Random(0)
    games = list(islice(play_games(board, "hard:nodes=100", {}, rng), 40))
    sampler, model = Sampler(board, rng), Model(board)
    for game in games:
        label_by_td(game, sampler, rng, 0.9)
    model.fit(sampler.samples(), 1, 0.003)
    return board, games, sampler.samples(), model


def value_loss(model, samples):
    logits, targets = model.value.logits(samples.inputs).astype(float), samples.targets
    return -np.mean(targets * log_expit(logits) + (1 - targets) * log_expit(-logits))


def policy_loss(model, samples):
    return -np.log(model.policy.probabilities(*samples[2:])[:, 0].astype(float)).mean()


def test_fitting_lowers_both_losses(trained):
    board, _, samples, model = trained
    untrained = Model(board)

    def value_error(model):
        return np.mean((expit(model.value.logits(samples.inputs)) - samples.targets) ** 2)

    assert value_error(model) < value_error(untrained) / 2
    assert policy_loss(model, samples) < policy_loss(untrained, samples) / 2


def test_each_gradient_is_the_slope_of_its_loss(trained):
    _, _, samples, model = trained
    # Far from the minimum, so that the slopes stand out from the rounding.
    samples = samples._replace(targets=1 - samples.targets, choices=np.roll(samples.choices, 1, 0))
    for network, loss, columns in (
        (model.value, value_loss, samples[:2]),
        (model.policy, policy_loss, samples[2:]),
    ):
        for name, gradient in network.gradients(*columns).items():
            weights, length = network.parameters[name], np.linalg.norm(gradient)
            kept, losses = weights.copy(), []
            for sign in 1, -1:
                weights[:] = kept + sign * 0.002 * gradient / length
                losses.append(loss(model, samples))
            weights[:] = kept
            assert (losses[0] - losses[1]) / 0.004 == pytest.approx(length, rel=0.05), name


def test_the_engine_scores_as_the_trainer_does(trained):
    board, games, _, model = trained
    evaluator, inputs, scores = load_networks(board, model.weights()).evaluator, [], []
    for game in games[:10]:
        position = game.last_board()
        for _ in game.steps:
            position.pop()
            if not position.quiet:
                inputs.append(list(inputs_of(position)))
                scores.append(evaluator.evaluate(position))
    errors = model.value.logits(np.array(inputs, np.uint8)) * POINTS_PER_LOGIT[board] - scores
    assert np.abs(errors).mean() < 0.02 * np.std(scores)


def test_a_checkpoint_holds_the_whole_model(trained, tmp_path):
    board, _, _, model = trained
    model.save(tmp_path / "checkpoint.npz")
    restored = Model(board)
    restored.load(tmp_path / "checkpoint.npz")
    assert restored.weights() == model.weights()
