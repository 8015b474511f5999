import pytest

from kmcore.dots.explain.reasons import reason_for
from kmcore.dots.notation import notation_for
from kmcore.line import Line
from tests.engine.dots.positions import SOLVED, played, with_free

LONG_CHAIN = "a1-a2 b1-b2 c1-c2 d1-d2 e1-e2 f1-f2"


def reasons(game):
    return {step.move: step.reason for step in game.hint(60, time_ms=60_000).moves}


def test_the_double_deal_keeps_control():
    game = with_free(f"{LONG_CHAIN} a2-a3 b2-b3", rows=2, cols=5)
    best, second = game.hint(2).moves
    assert (best.move, best.reason, best.score) == ("a2-a3", "double_deal", 3)
    assert (second.move, second.reason, second.score) == ("b2-b3", "take_box", -3)
    assert reasons(game)["a1-a2"] == "leaves_box"


def test_reasons_when_no_edge_is_safe():
    found = reasons(with_free(f"{LONG_CHAIN} a2-a3 a3-b3", rows=2, cols=5))
    assert (found["a2-a3"], found["c1-c2"]) == ("open_shortest_chain", "open_longer_chain")


def test_a_sacrifice_is_for_control_only_when_it_is_best():
    sacrifices = {"sacrifice_for_control": [], "gives_boxes": []}
    for row in (row for row in SOLVED if len(row["moves"]) == 18):
        game = played(row["moves"])
        for move, reason in reasons(game).items():
            if reason in sacrifices:
                sacrifices[reason].append(row["scores"][move] == row["score"])
                assert any(chain.open for chain in played([*row["moves"], move]).hint(1).chains)
    assert set(sacrifices["sacrifice_for_control"]) == {True}
    assert set(sacrifices["gives_boxes"]) == {False}


@pytest.mark.parametrize(
    ("rows", "cols", "moves", "step", "reason"),
    [
        (3, 4, "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1", "c2-d2", "makes_long_chain"),
        (3, 5, "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 d1-e1", "d2-e2", "extends_chain"),
        (
            3,
            7,
            "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 e1-f1 e2-f2 f1-g1 f2-g2 g1-h1 g2-h2 d1-e1",
            "d2-e2",
            "joins_chains",
        ),
        (2, 4, "c1-c2", "c2-c3", "splits_chains"),
        (4, 4, "b2-c2 c2-d2 d2-d3 d3-d4 c4-d4 b4-c4 b3-b4", "b2-b3", "makes_loop"),
        (4, 4, "", "b2-c2", "safe_edge"),
    ],
)
def test_a_safe_edge_is_named_for_what_it_does_to_the_chains(rows, cols, moves, step, reason):
    board = played(moves, rows=rows, cols=cols)._board
    level = Line([notation_for(rows, cols).read(step)], 0, proven=False, outcome=None, depth=1)
    assert reason_for(board, level, level) == reason


def test_a_winning_and_a_losing_safe_edge_have_different_reasons():
    told_apart = 0
    for row in (row for row in SOLVED if len(row["moves"]) in (8, 14, 16)):
        for step in played(row["moves"]).hint(40, time_ms=60_000).moves:
            if step.reason == "loses_control":
                assert row["scores"][step.move] < row["score"]
                told_apart += 1
            elif step.score < row["score"]:
                assert step.reason not in ("safe_edge", "keeps_control")
    assert told_apart > 100
