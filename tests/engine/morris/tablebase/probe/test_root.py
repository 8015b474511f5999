"""How the no-progress count and the game's history bear on an outcome."""

from kmcore.morris.tablebase.probe.dtc import distance
from kmcore.morris.tablebase.probe.root import rate_steps
from tests.engine.morris.positions import classic
from tests.engine.morris.tablebase.samples import (
    endless_games,
    random_games,
    step_values,
    with_quiet,
)


def outcomes(tablebase, game):
    rated = rate_steps(tablebase._prober, game._board)
    return {game._name(each.step): each.rating.outcome for each in rated}


def undone(step):
    return "-".join(reversed(step.split("-")))


def test_a_win_that_the_count_will_cut_short_is_a_draw(tablebase):
    for value, outcome in (1, "win"), (-1, "loss"):
        for game in random_games(tablebase, 3, value, plies=4):
            spare = 100 - distance(tablebase._prober, game._board)
            assert tablebase.probe(with_quiet(game, spare - 1)) == outcome
            assert tablebase.probe(with_quiet(game, spare)) in (outcome, None)
            assert tablebase.probe(with_quiet(game, spare + 1)) == "draw"


def test_the_last_slide_may_still_close_a_mill(tablebase):
    found = outcomes(tablebase, classic("a1 a4 d2", "b4 e5 g7", quiet=99))
    assert found.pop("d2-a7") == "win"
    assert set(found.values()) == {"draw"}


def test_a_count_that_runs_while_placing_leaves_a_win_in_doubt(tablebase):
    placing = [game for game in random_games(tablebase, 150, 1) if min(game.state().in_hand) > 1]
    assert {tablebase.probe(game) for game in placing} == {"win"}
    assert None in {tablebase.probe(with_quiet(game, 99)) for game in placing}


def shuffling_games(tablebase):
    """Won games, each with four steps that keep the win and return to the start."""
    for game in endless_games(tablebase, 1, plies=3):
        for out in (step for step, value in step_values(tablebase, game).items() if value == 1):
            after = game.copy()
            after.push(out)
            for reply in after.legal_moves:
                steps, again = [out, reply, undone(out), undone(reply)], after.copy()
                again.push(reply)
                if again.turn == 1 and step_values(tablebase, again).get(steps[2]) == 1:
                    again.push(steps[2])
                    if steps[3] in again.legal_moves:
                        yield game.copy(), steps
                        break


def test_a_step_that_repeats_or_lets_the_loser_repeat_is_a_draw(tablebase):
    game, steps = next(shuffling_games(tablebase))
    game.play(steps + steps[:2])
    assert step_values(tablebase, game)[steps[2]] == 1
    assert outcomes(tablebase, game)[steps[2]] == "draw"
    assert game.best_move(nodes=1, tablebase=tablebase).move != steps[2]
    game.push(steps[2])
    escape = game.best_move(nodes=1, tablebase=tablebase)
    assert (escape.move, escape.outcome, escape.score) == (steps[3], "draw", 0)

    verdicts = [step.verdict for step in game.review(tablebase=tablebase).steps]
    assert verdicts == ["best"] * 6 + ["mistake"]


def test_a_win_that_is_claimed_after_repetitions_comes_about(tablebase):
    games = shuffling_games(tablebase)
    claims = 0
    for game, steps in (next(games) for _ in range(3)):
        game.play(steps + steps[:2])
        if tablebase.probe(game) == "win":
            claims += 1
            while game.turn:
                game.push(game.best_move(nodes=1, seed=0, tablebase=tablebase).move)
            assert game.result.winner == 1
    assert claims
