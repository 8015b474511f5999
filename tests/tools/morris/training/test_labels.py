from random import Random

import pytest

from kmcore import Morris
from kmcore.morris.eval.features import Feature
from tests.engine.morris.positions import scattered
from tools.morris.games import SelfPlayGame
from tools.morris.training.labels import label_by_td, label_exactly
from tools.morris.training.samples import Sampler


class TakesEverySample(Random):
    def random(self):
        return 0


@pytest.mark.parametrize(
    ("td_lambda", "explored", "targets"),
    [
        (1, [], [1, 0, 1]),
        (0, [], [0.5, 0.5, 0.5]),
        (0.5, [], [0.5625, 0.375, 0.75]),
        (1, [1], [0.5, 0.5, 1]),
    ],
)
def test_a_target_blends_the_later_scores_with_the_result(td_lambda, explored, targets):
    game = Morris(board="classic")
    start = game.position
    game.play("a1 b2 c3")
    record = SelfPlayGame("classic", start, game._steps, [0, 0, 0], explored, winner=1)
    sampler = Sampler("classic", Random(0))
    label_by_td(record, sampler, TakesEverySample(), td_lambda)
    assert sampler.samples().targets[::-1].tolist() == targets
    assert len(sampler.samples().choices) == 3 - len(explored)


def test_exact_targets_are_the_tablebases_outcomes_for_the_mover(tablebase):
    sampler, rng = Sampler("classic", Random(0)), Random(0)
    for seed in range(30):
        game = Morris(board="classic", position=scattered("classic", (3, 3), seed))
        while game.turn and len(game.moves) < 6:
            game.push(game.best_move("medium", seed=seed).move)
        record = SelfPlayGame("classic", game.start, game._steps, [], [], None)
        label_exactly(record, sampler, rng, tablebase._prober)
    inputs, targets, *_ = sampler.samples()
    assert set(targets) >= {0, 1}
    for row, target in zip(inputs, targets, strict=True):
        marks = "".join(".12"[digit] for digit in row[1 + 2 * len(Feature) :])
        outcome = tablebase.probe(Morris(board="classic", position=f"{marks} 1 0 0 0 0"))
        assert target == {"win": 1, "draw": 0.5, "loss": 0}[outcome]
