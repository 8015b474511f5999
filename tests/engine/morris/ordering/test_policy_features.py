"""The trainer's view of a step must be the one by which the search orders it."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kmcore import Morris
from kmcore.budget import Budget
from kmcore.morris.ordering.policy_features import LAYOUT, Motif, PolicyBucket, policy_features_of
from kmcore.morris.search.networks import networks_for
from kmcore.morris.search.params import PARAMS
from kmcore.morris.search.searcher import Searcher
from kmcore.morris.weights import read_weights, shipped_path
from tests.engine.morris.positions import LAYOUTS, classic, games

POLICIES = {
    board: np.frombuffer(read_weights(shipped_path(board)).policy, "i1").reshape(12, -1)
    for board in LAYOUTS
}


def features(game, steps):
    evaluator = networks_for(game.options.board).evaluator
    bucket, found = policy_features_of(game._board, evaluator, steps)
    return PolicyBucket(bucket), np.frombuffer(found, np.uint16).reshape(len(steps), -1)


def logits(game, steps):
    bucket, found = features(game, steps)
    weights = POLICIES[game.options.board][bucket].astype(int)
    has_motif = found[:, LAYOUT["terms"] :, None] >> np.arange(len(Motif)) & 1
    by_motif = has_motif.reshape(len(steps), -1) @ weights[LAYOUT["target_motif"] :]
    return weights[found[:, : LAYOUT["terms"]]].sum(axis=1) + by_motif


@settings(max_examples=150)
@given(games(), st.data())
def test_of_some_quiet_steps_the_search_tries_first_the_one_with_the_greatest_logit(game, data):
    assume(not game.result)
    name, threats = game.options.board, game.hint(1, nodes=1).threats
    forcing = {threat.at[0] for threat in threats if threat.kind != "fork"}
    quiet = [move for move in game.legal_moves if move.split("-")[-1] not in forcing]
    assume(quiet)
    moves = data.draw(st.lists(st.sampled_from(quiet), min_size=2, max_size=6))
    steps = [game._notation.read(move) for move in moves]
    params = PARAMS[name]._replace(max_turns=0, history_weight=0)
    first = Searcher(12).analyse(game._board, networks_for(name), params, Budget(0), among=steps)
    assert logits(game, first.best[0].steps[:1]) == logits(game, steps).max()


@settings(max_examples=40)
@given(games())
def test_the_features_are_the_same_with_the_colours_swapped(game):
    assume(not game.result)
    marks, turn, first, second, owed, quiet = game.position.split()
    swapped = f"{marks} {turn}".translate(str.maketrans("12", "21"))
    twin = Morris(**asdict(game.options), position=f"{swapped} {second} {first} {owed} {quiet}")
    steps = game._board.legal_steps()
    assert np.array_equal(features(game, steps)[1], features(twin, steps)[1])


@pytest.mark.parametrize(
    ("game", "bucket"),
    [
        (classic("a1 a4", "b2 b4", hands=(7, 7)), "PLACE"),
        (classic("a1 a4 a7 g1", "b2 b4 d5", owed=1), "X_SLIDE_FLY"),
        (classic("a1 a4 g1", "b2 b4 d5 f6"), "FLY_SLIDE"),
    ],
)
def test_the_bucket(game, bucket):
    assert features(game, game._board.legal_steps())[0].name == bucket


def test_an_illegal_step_is_refused():
    game = classic("a1 a4", "b2 b4", hands=(7, 7))
    with pytest.raises(ValueError, match="not legal"):
        features(game, [game._notation.read("a1")])
