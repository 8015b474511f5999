import pytest

from bench.dots.positions import after_medium
from kmcore.values import outcome_for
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
        for step in (step for step in steps if step.outcome):
            assert step.outcome == outcome_for(row["scores"][step.move]) == outcome_for(step.score)


def test_a_hint_puts_a_proven_win_before_any_estimate():
    limits, wins = {"nodes": 20_000, "seed": 1, "time_ms": 60_000}, 0
    for seed in range(60):
        game = after_medium(5, 23, seed)
        choice = game.best_move(**limits)
        if choice.outcome == "win" and not choice.proven:
            wins += 1
            assert [game.hint(top, **limits).moves[0].outcome for top in (1, 3)] == ["win"] * 2
    assert wins > 10
