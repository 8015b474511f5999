import pytest

from kmcore import Dots
from tests.engine.dots.positions import SOLVED, played, with_free

LONG_CHAIN = "a1-a2 b1-b2 c1-c2 d1-d2 e1-e2 f1-f2"


def reasons(game):
    return {step.move: step.reason for step in game.hint(60).moves}


def chains(game):
    return {(chain.kind, " ".join(sorted(chain.boxes)), chain.open) for chain in game.hint().chains}


@pytest.mark.parametrize("edges", range(39))
def test_every_step_gets_its_exact_score(edges):
    rows = [row for row in SOLVED if len(row["moves"]) == edges]
    for row in rows[:2] if 9 <= edges < 16 else rows:
        hint = played(row["moves"]).hint(100, time_ms=60_000)
        assert {step.move: step.score for step in hint.moves} == row["scores"]
        assert [step.score for step in hint.moves] == sorted(row["scores"].values(), reverse=True)
        assert all(step.proven and step.pv[0] == step.move for step in hint.moves)


@pytest.mark.parametrize("nodes", [1, 300, 10_000])
def test_a_hint_cut_short_is_full_ordered_and_honest(nodes):
    for row in SOLVED[300:700:9]:
        steps = played(row["moves"]).hint(8, nodes=nodes).moves
        assert len({step.move for step in steps}) == 8
        assert [step.score for step in steps] == sorted((s.score for s in steps), reverse=True)
        assert all(step.score == row["scores"][step.move] for step in steps if step.proven)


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


def test_chains_and_loops_are_listed():
    game = with_free("b1-b2 b2-b3 a2-b2 b2-c2 c1-d1 c2-d2 c3-d3", rows=2, cols=3)
    assert chains(game) == {("loop", "a1 a2 b1 b2", False), ("chain", "c1 c2", False)}
    game.play("b1-b2 c1-d1")
    assert chains(game) == {("loop", "a1 a2 b1 b2", True), ("chain", "c1 c2", True)}
    assert chains(Dots()) == set()
