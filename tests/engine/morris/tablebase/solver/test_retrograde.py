"""The solver against a plain model, against the rules, and against its own other builds."""

import numpy as np
import pytest

from kmcore.morris.tablebase.probe.dtc import distance
from kmcore.morris.tablebase.solver.build import Observer, build
from kmcore.morris.tablebase.solver.cpu import usable_kernels
from kmcore.morris.tablebase.storage.tables import list_tables
from tests.engine.morris.positions import classic
from tests.engine.morris.tablebase import model
from tests.engine.morris.tablebase.samples import random_games

FOR_EACH_SCORE = 40


@pytest.mark.parametrize("pieces", [3, pytest.param(4, marks=pytest.mark.full)])
def test_every_table_agrees_with_the_model_on_every_score(tablebase, pieces):
    prober, rng, longest = tablebase._prober, np.random.default_rng(0), 0
    for _, hand, foe_hand, own in list_tables(pieces):
        for foe in range(max(0, 3 - foe_hand), pieces - foe_hand + 1):
            scores, legal = model.scores(own, foe, hand, foe_hand), ~model.overlaps(own, foe)
            golds, corals = list(model.sets_of(own)), list(model.sets_of(foe))
            for score in map(int, np.unique(scores[legal])):
                for at in rng.choice(np.flatnonzero(legal & (scores == score)), FOR_EACH_SCORE):
                    gold, coral = divmod(at, len(corals))
                    game = classic(golds[gold], corals[coral], hands=(hand, foe_hand))
                    assert prober.value(game._board) == np.sign(score), game
                    if score and not hand and game.turn:
                        plies = model.END - abs(score)
                        assert plies - distance(prober, game._board) in (0, 1), game
                        longest = max(longest, plies)
    assert longest >= 26


@pytest.mark.parametrize("value", [1, 0, -1])
def test_a_value_is_that_of_the_best_step(tablebase, value):
    for game in random_games(tablebase, 150, value):
        assert max(tablebase._prober.step_values(game._board).values()) == value, game


def test_a_blockade_wins(tablebase):
    game = classic("a4 d1 d7 f4", "a1 a7 g1 g7")
    assert (tablebase.probe(game), distance(tablebase._prober, game._board)) == ("win", 1)
    game.push("f4-g4")
    assert game.result.reason == "blocked"


@pytest.mark.parametrize("kernel", usable_kernels())
@pytest.mark.parametrize("names", ["2-?-1.table", pytest.param("*.table", marks=pytest.mark.full)])
def test_every_kernel_writes_the_same_tables(tables, spare_tables, kernel, names):
    paths = list(spare_tables.glob(names))
    for path in paths:
        path.unlink()
    build(spare_tables, 4, 3, Observer(), kernel)
    assert paths
    assert all(path.read_bytes() == (tables / path.name).read_bytes() for path in paths)
