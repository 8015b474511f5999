from random import Random

import pytest

from kmcore import GameError, Morris
from kmcore.morris.perfect_play import lines
from kmcore.morris.tablebase.probe.root import rate_steps
from kmcore.values import outcome_for
from tests.engine.morris.tablebase.samples import random_games, step_values


def test_a_review_blames_just_the_steps_at_which_the_value_fell(tablebase):
    rng, decided = Random(0), 0
    for game in random_games(tablebase, 20):
        expected = []
        while game.turn and len(game.moves) < 12:
            values = step_values(tablebase, game)
            move = game.best_move("easy", seed=rng.getrandbits(32)).move
            fell = values[move] < max(values.values())
            expected.append((outcome_for(values[move]), "blunder" if fell else "best"))
            game.push(move)
        review = game.review(nodes=1, tablebase=tablebase)
        assert [(step.outcome, step.verdict) for step in review.steps] == expected
        assert all(step.proven for step in review.steps)
        falls = [at for at, (_, verdict) in enumerate(expected, 1) if verdict == "blunder"]
        assert review.summary.deciding_step == max(falls, default=None)
        decided += bool(falls)
    assert decided > 5


def test_a_review_with_no_budget_left_rates_at_most_two_steps_of_a_position(tablebase, monkeypatch):
    counts = []

    def counting(*arguments):
        rated = rate_steps(*arguments)
        counts.append(len(rated))
        return rated

    monkeypatch.setattr(lines, "rate_steps", counting)
    for game in random_games(tablebase, 20):
        while game.turn and len(game.moves) < 12:
            game.push(game.best_move("easy", seed=len(game.moves)).move)
        whole = game.review(time_ms=600_000, tablebase=tablebase)
        del counts[-len(game.moves) :]
        hurried = game.review(time_ms=0, tablebase=tablebase)
        assert [step.verdict for step in hurried.steps] == [step.verdict for step in whole.steps]
        assert hurried.summary == whole.summary
    assert set(counts) == {1, 2}


def test_a_path_in_place_of_a_tablebase_is_explained(tables):
    with pytest.raises(TypeError, match=r"kmcore.Tablebase\(folder\)"):
        Morris(board="classic").best_move(tablebase=str(tables))


def test_a_principal_variation_never_changes_the_outcome(tablebase):
    longest = 0
    for game in random_games(tablebase, 40):
        choice = game.best_move(nodes=3000, seed=1, time_ms=600_000, tablebase=tablebase)
        for move in choice.pv:
            sign = 1 if game.turn == 1 else -1
            assert outcome_for(sign * step_values(tablebase, game)[move]) == choice.outcome
            game.push(move)
        longest = max(longest, len(choice.pv))
    assert longest > 4


def test_a_win_that_is_repeated_away_is_a_blunder_at_any_budget(tablebase):
    checked = 0
    for game in random_games(tablebase, 60):
        if ends_in_repetition_by_the_winner(game, tablebase):
            hurried, whole = (game.review(time_ms=ms, tablebase=tablebase) for ms in (0, 60_000))
            assert hurried.steps[-1].verdict == whole.steps[-1].verdict == "blunder"
            checked += 1
    assert checked


def ends_in_repetition_by_the_winner(game, tablebase):
    """Both sides step out and back twice, if they can, and the second to move had been winning."""
    for _ in range(2):
        slides = (move for move in game.legal_moves if "-" in move)
        if not (move := next(slides, None)):
            return False
        game.push(move)
    out = game.moves
    back = ["-".join(reversed(move.split("-"))) for move in out]
    try:
        game.play([*back, *out, back[0]])
        had_won = max(step_values(tablebase, game).values()) > 0
        game.push(back[1])
    except GameError:
        return False
    return had_won and game.result is not None
