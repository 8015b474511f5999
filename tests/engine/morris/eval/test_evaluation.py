"""The quantised network, against a plain model of it in integers that cannot overflow."""

from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kmcore import Morris
from kmcore.morris.eval.features import BUCKET_OF_STAGE, inputs_of
from kmcore.morris.eval.tuples import tuples_of
from kmcore.morris.rules.symmetry import symmetries_of
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.search.networks import load_networks, networks_for
from kmcore.morris.weights import read_weights, shipped_path
from tests.engine.morris.positions import LAYOUTS, games, scattered

WEIGHTS = {board: read_weights(shipped_path(board)) for board in LAYOUTS}
TYPES = {"embeddings": "i1", "biases": "<i4", "tempo": "<i4"}


def plain_evaluation(game, weights):
    def table(name, *shape):
        values = np.frombuffer(getattr(weights, name), TYPES.get(name, "<i2"))
        return values.astype(np.int64).reshape(-1, *shape)

    stage, *numbers = inputs_of(game._board)
    counts, digits = np.array(numbers[:96]), np.array(numbers[96:])
    sums = []
    for view in digits, -digits % 3:
        rows = [
            each.kind * 3**7 + view[list(each.nodes)] @ 3 ** np.arange(7)
            for each in tuples_of(TOPOLOGIES[game.options.board])
        ]
        sums += list(table("embeddings", 32)[rows].sum(axis=0))
    pooled = np.maximum(sums + table("pooled_biases"), 0) >> 2
    matrix = table("hidden", 72, 32, 2)[BUCKET_OF_STAGE[stage]].transpose(0, 2, 1).reshape(144, 32)
    read = np.concatenate([pooled, counts[:40], counts[48:88]])
    neurons = ((read @ matrix + table("biases", 32)[stage]) >> 7).clip(0, 8191)
    terms = np.concatenate([counts, counts.clip(max=1), counts.clip(max=2)])
    direct = table("tempo")[stage] + terms @ table("linear", 288)[stage]
    score = direct / 10 + np.append(pooled, neurons) @ table("outputs", 96)[stage] / 1024
    return np.clip(score, -15_000, 15_000) * (1 - game._board.quiet / 200)


def evaluate(game):
    return networks_for(game.options.board).evaluator.evaluate(game._board)


@settings(max_examples=60)
@given(games())
def test_the_evaluation_is_the_plain_models(game):
    expected = plain_evaluation(game, WEIGHTS[game.options.board])
    assert evaluate(game) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("embedding", [-128, 127])
def test_the_most_extreme_embeddings_do_not_wrap_round(embedding):
    size = len(WEIGHTS["cube"].embeddings)
    weights = WEIGHTS["cube"]._replace(embeddings=np.full(size, embedding, "i1").tobytes())
    game = Morris(position=scattered("cube", (42, 42), seed=1))
    score = load_networks("cube", weights).evaluator.evaluate(game._board)
    assert score == pytest.approx(plain_evaluation(game, weights), abs=3)


@pytest.mark.parametrize(
    ("name", "layer"),
    [
        ("pooled_biases", "accumulator"),
        ("hidden", "hidden layer"),
        ("outputs", "output layer"),
        ("tempo", "linear terms"),
    ],
)
def test_weights_that_could_overflow_a_sum_are_refused(name, layer):
    size = len(getattr(WEIGHTS["cube"], name))
    huge = b"\xff\xff\xff\x7f" * (size // 4)
    with pytest.raises(ValueError, match=f"could overflow the {layer}"):
        load_networks("cube", WEIGHTS["cube"]._replace(**{name: huge}))


@pytest.mark.parametrize("name", [name for name in WEIGHTS["cube"]._fields if name != "commands"])
def test_an_array_of_the_wrong_size_is_refused(name):
    short = getattr(WEIGHTS["cube"], name)[:-2]
    with pytest.raises(ValueError, match=f"{name} has {len(short)} bytes"):
        load_networks("cube", WEIGHTS["cube"]._replace(**{name: short}))


@settings(max_examples=25)
@given(games())
def test_a_position_scores_the_same_under_every_symmetry(game):
    marks, rest = game.position.split(maxsplit=1)
    for symmetry in symmetries_of(TOPOLOGIES[game.options.board]):
        image = "".join(marks[node] for node in symmetry)
        assert evaluate(Morris(**asdict(game.options), position=f"{image} {rest}")) == evaluate(
            game
        )


@settings(max_examples=60)
@given(games(), st.integers())
def test_the_incremental_accumulator_scores_as_a_fresh_one_does(game, seed):
    assume(not game.result)
    ranked = game.hint(top=40, nodes=1, seed=1).moves
    for each in Random(seed).sample(ranked, min(len(ranked), 8)):
        game.push(each.move)
        if not (game.result or game.state().captures_owed):
            assert each.score == -evaluate(game)
        game.pop()


def test_a_lead_counts_and_is_damped_without_progress():
    def score(**fields):
        return evaluate(Morris(position=scattered("cube", (36, 24), seed=1, **fields)))

    assert score() > score(quiet=80) > 0 > score(turn=2)
