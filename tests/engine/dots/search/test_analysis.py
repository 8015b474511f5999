import pytest

from tests.engine.dots.positions import SOLVED, played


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
