from statistics import fmean

import pytest

from kmcore import Cancel
from kmcore.morris.tablebase.probe.dtc import distance
from kmcore.values import outcome_for
from tests.engine.morris.positions import classic, think
from tests.engine.morris.tablebase.samples import random_games, step_values, with_quiet

CANCELLED = Cancel()
CANCELLED.set()
REPEATABLE = {"nodes": 2000, "seed": 1, "time_ms": 600_000}


def after(game, move):
    game = game.copy()
    game.push(move)
    return game


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"time_ms": 0}, {"cancel": CANCELLED}, REPEATABLE])
def test_no_budget_is_too_small_to_keep_the_result(tablebase, limit):
    for value in 1, 0, -1:
        for game in random_games(tablebase, 15, value):
            choice = game.best_move(tablebase=tablebase, **limit)
            assert step_values(tablebase, game)[choice.move] == value, game
            assert choice.outcome == outcome_for(choice.score) == outcome_for(value)
            assert choice.pv[0] == choice.move


@pytest.mark.parametrize("nodes", [1, 2000])
def test_a_long_win_is_converted_with_no_ply_to_spare(tablebase, nodes):
    for start in random_games(tablebase, 3, 1, plies=13):
        game = with_quiet(start, 99 - distance(tablebase._prober, start._board))
        while game.turn:
            game.push(game.best_move(nodes=nodes, seed=1, tablebase=tablebase).move)
        assert game.result.winner == 1, start


def test_the_loser_takes_the_longest_defence(tablebase):
    prober = tablebase._prober
    for game in random_games(tablebase, 5, -1, plies=6):
        chosen = after(game, game.best_move(nodes=1, tablebase=tablebase).move)
        assert distance(prober, chosen._board) == distance(prober, game._board) - 1


def test_a_level_position_gets_a_step_that_invites_errors(tablebase):
    def errors(game, move):
        game = after(game, move)
        return fmean(value < 0 for value in step_values(tablebase, game).values())

    chosen, average = [], []
    for game in random_games(tablebase, 60, 0):
        draws = [move for move, value in step_values(tablebase, game).items() if not value]
        chosen.append(errors(game, game.best_move(nodes=1, seed=1, tablebase=tablebase).move))
        average.append(fmean(errors(game, move) for move in draws))
    assert fmean(chosen) > 1.5 * fmean(average)


def test_a_hint_lists_every_step_by_its_outcome_and_starts_with_the_move(tablebase):
    for value in 1, 0, -1:
        for game in random_games(tablebase, 8, value):
            values = step_values(tablebase, game)
            moves = game.hint(100, tablebase=tablebase, **REPEATABLE).moves
            assert {each.move: each.outcome for each in moves} == {
                move: outcome_for(value) for move, value in values.items()
            }
            scores = [each.score for each in moves]
            assert scores == sorted(scores, reverse=True)
            assert [outcome_for(score) for score in scores] == [each.outcome for each in moves]
            first = game.hint(1, tablebase=tablebase, **REPEATABLE).moves[0]
            assert first.move == game.best_move(tablebase=tablebase, **REPEATABLE).move


def test_a_verified_win_keeps_its_length_with_or_without_tables(tablebase):
    game = classic("a1 a4 d2", "b4 e5 g7")
    for choice in think(game, 2000), game.best_move(tablebase=tablebase, **REPEATABLE):
        assert (choice.move, choice.win_in, choice.proven) == ("d2-a7", 2, True)
        assert (choice.score, choice.outcome) == (29_998, "win")


def test_levels_that_do_not_search_know_no_outcome(tablebase):
    game = classic("a1 a4 d2", "b4 e5 g7")
    assert game.best_move("medium", tablebase=tablebase).outcome is None
