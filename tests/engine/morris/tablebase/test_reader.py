import os

import pytest

from kmcore import Dots, Morris, Tablebase
from tests.engine.morris.positions import classic, think
from tests.engine.morris.tablebase.samples import damage_every_frame

GOLD, CORAL = "a1 a4 d2", "b4 e5 g7"


def test_a_probe_is_for_the_player_to_move(tablebase):
    game = classic(GOLD, CORAL)
    assert tablebase.probe(game) == "win"
    game.push("d2-a7")
    assert (game.state().captures_owed, tablebase.probe(game)) == (1, "win")
    game.push("xb4")
    assert tablebase.probe(game) is None
    assert tablebase.probe(classic("a1 a4 d7 d2", "b4 e5 g4 c3", turn=2)) == "draw"
    assert tablebase.probe(classic("a1 d2", "e5 e4", turn=2, hands=(1, 1))) == "win"


@pytest.mark.parametrize(
    "game",
    [
        Dots(rows=2, cols=2),
        Morris(protect_mills=True),
        classic(GOLD, CORAL, protect_mills=False),
        Morris(board="classic"),
        classic(f"{GOLD} f2 f6", CORAL),
        classic("a1", CORAL, hands=(3, 0)),
        classic(GOLD, "b4", hands=(1, 3)),
    ],
    ids=["dots", "cube", "unprotected", "nine", "five", "more in hand", "fewer in hand"],
)
def test_other_positions_are_searched_as_without_it(tablebase, game):
    assert tablebase.probe(game) is None
    choice = game.best_move(nodes=500, seed=1, time_ms=600_000, tablebase=tablebase)
    alone = think(game, 500)
    assert (choice.pv, choice.score, choice.outcome) == (alone.pv, alone.score, alone.outcome)


def test_a_position_may_owe_more_captures_than_play_can(tablebase):
    pieces = "a1 d2 f4 c5", "b4 e5 g7 d3"
    assert tablebase.probe(classic(*pieces, owed=2)) == "win"
    assert tablebase.probe(classic(*pieces, owed=1)) == "draw"


@pytest.mark.parametrize(
    "damage", [damage_every_frame, lambda path: os.truncate(path, 60)], ids=["zeroed", "cut"]
)
@pytest.mark.parametrize("first", ["best_move", "hint", "review"])
def test_damage_met_in_play_warns_once_and_leaves_the_search(spare_tables, caplog, damage, first):
    tablebase, game = Tablebase(spare_tables), classic("a1 d2 f4 c5", "b4 e5 g7 d3")
    game.push("a1-a4")
    damage(spare_tables / "0-0-4.table")
    before = game.position
    for method in first, "best_move", "hint", "review":
        answer = getattr(game, method)(nodes=300, tablebase=tablebase)
        steps = getattr(answer, "moves", getattr(answer, "steps", [answer]))
        assert {step.outcome for step in steps} == {None}
    assert (game.position, tablebase.probe(game), tablebase.damaged) == (before, None, True)
    [warning] = caplog.messages
    assert "0-0-4.table is" in warning
    assert warning.endswith("Hard will search alone.")
