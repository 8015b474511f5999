from concurrent.futures import ThreadPoolExecutor

import pytest

from kmcore import Dots
from kmcore.values import outcome_for
from tests.engine.dots.positions import SOLVED, ending, played


@pytest.mark.parametrize("edges", range(39))
def test_hard_proves_the_reference_positions(edges):
    rows = [row for row in SOLVED if len(row["moves"]) == edges]
    assert rows
    for row in rows:
        choice = played(row["moves"]).best_move(time_ms=60_000)
        assert choice.proven
        assert choice.score == row["score"] == row["scores"][choice.move]


@pytest.mark.parametrize(
    ("rows", "cols", "margin"), [(1, 2, 0), (1, 5, -1), (2, 2, 2), (2, 3, -2), (3, 3, -3)]
)
def test_published_values_of_empty_boards(rows, cols, margin):
    for game in (Dots(rows=rows, cols=cols), Dots(rows=cols, cols=rows)):
        choice = game.best_move(time_ms=60_000)
        assert (choice.score, choice.proven) == (margin, True)


@pytest.mark.parametrize("rows", range(1, 8))
@pytest.mark.parametrize("cols", range(1, 8))
@pytest.mark.parametrize("free_edges", [11, pytest.param(14, marks=pytest.mark.full)])
def test_every_size_agrees_with_plain_minimax(rows, cols, free_edges):
    game, model = ending(rows * cols + free_edges, free_edges, (rows, cols))
    hint = game.hint(60, time_ms=60_000)
    assert {step.move: step.score for step in hint.moves} == model.step_scores()
    assert all(step.proven for step in hint.moves)


@pytest.mark.parametrize("nodes", [1, 10, 100, 1_000, 10_000])
def test_an_aborted_search_never_claims_a_false_proof(nodes):
    def search(row):
        # No seed, so that whatever an aborted search leaves in the table meets the next one.
        return played(row["moves"]).best_move(nodes=nodes)

    rows = SOLVED[::7]
    with ThreadPoolExecutor(1) as new_thread:  # its table holds no proofs from other tests
        choices = list(new_thread.map(search, rows))
    for row, choice in zip(rows, choices, strict=True):
        assert choice.move in row["scores"]
        if choice.proven:
            assert choice.score == row["score"] == row["scores"][choice.move]
    assert {choice.proven for choice in choices} == {True, False}


@pytest.mark.parametrize("nodes", [300, 3000, 30_000])
def test_what_an_unfinished_proof_established_is_kept(nodes):
    kept = 0
    for row in (row for row in SOLVED if 11 <= len(row["moves"]) <= 20):
        choice = played(row["moves"]).best_move(nodes=nodes, seed=1)
        if choice.outcome and not choice.proven:
            kept += 1
            truth = outcome_for(row["scores"][choice.move])
            assert choice.outcome == truth == outcome_for(row["score"]) == outcome_for(choice.score)
    assert kept >= 3


def test_the_principal_variation_plays_out_to_the_score():
    for row in [row for row in SOLVED if len(row["moves"]) >= 18][::5]:
        game = played(row["moves"])
        mover, choice = game.turn, game.best_move(time_ms=60_000)
        game.play(choice.pv)
        assert game.result
        assert game.scores[mover - 1] - game.scores[2 - mover] == choice.score


@pytest.mark.parametrize("edges", [0, 5, 16, 20])
def test_hard_varies_among_optimal_steps(edges):
    def optimal_count(row):
        return list(row["scores"].values()).count(row["score"])

    row = max((row for row in SOLVED if len(row["moves"]) == edges), key=optimal_count)
    game = played(row["moves"])
    moves = {game.best_move(seed=seed, nodes=10**7, time_ms=60_000).move for seed in range(20)}
    assert len(moves) > 1
    assert {row["scores"][move] for move in moves} == {row["score"]}


def test_hard_sets_the_best_trap():
    def mistakes_after(game, move):
        after = game.copy()
        after.push(move)
        scores = [step.score for step in after.hint(40, time_ms=60_000).moves]
        return len(scores) - scores.count(scores[0])

    decided = 0
    for row in (row for row in SOLVED if len(row["moves"]) in (4, 6, 20, 21)):
        game = played(row["moves"])
        optimal = [move for move, score in row["scores"].items() if score == row["score"]]
        if len(optimal) > 5 or any(chain.open for chain in game.hint(1).chains):
            continue
        mistakes = {move: mistakes_after(game, move) for move in optimal}
        assert mistakes[game.best_move(time_ms=60_000).move] == max(mistakes.values())
        decided += len(set(mistakes.values())) > 1
    assert decided > 10
