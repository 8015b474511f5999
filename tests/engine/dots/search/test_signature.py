"""The node-count signature. A change that is meant only for speed keeps it."""

import pytest

from kmcore import Dots


def hard_move(rows, cols, edges, nodes):
    game = Dots(rows=rows, cols=cols)
    for seed in range(edges):
        game.push(game.best_move("medium", seed=seed).move)
    return game.best_move(time_ms=600_000, nodes=nodes, seed=1)


@pytest.mark.parametrize(
    ("rows", "cols", "edges", "move", "nodes"),
    [
        (3, 3, 0, "c1-d1", 99_164),
        (4, 4, 11, "d3-e3", 10_165),  # the book's last residuals
        (4, 4, 12, "e2-e3", 15_976),
        (3, 5, 14, "c1-c2", 3_110),
        (5, 5, 24, "f3-f4", 16_458),
        (7, 7, 66, "a7-a8", 150),
    ],
)
def test_the_signature_of_the_exact_search(rows, cols, edges, move, nodes):
    choice = hard_move(rows, cols, edges, nodes=1_000_000)
    assert (choice.proven, choice.move, choice.nodes) == (True, move, nodes)


@pytest.mark.parametrize(
    ("edges", "score", "depth", "pv"),
    [
        (0, 0, 3, "c6-d6 b4-c4 a3-a4"),
        (16, 1, 4, "c6-d6 c3-c4 e3-f3 d1-d2"),
    ],
)
def test_the_signature_of_the_heuristic_search(edges, score, depth, pv):
    """Here it runs to the node limit, so its signature is what it has found by then."""
    choice = hard_move(5, 5, edges, nodes=50_000)
    assert (choice.proven, choice.score, choice.depth) == (False, score, depth)
    assert choice.pv == pv.split()
