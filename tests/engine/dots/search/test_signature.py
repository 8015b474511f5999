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
        (3, 3, 0, "b3-b4", 84_302),
        (4, 4, 9, "a3-b3", 72_095),  # the book's last ply
        (4, 4, 10, "e2-e3", 113_097),  # the first out of book
        (3, 5, 14, "c1-c2", 3_771),
        (5, 5, 28, "a3-a4", 553),
    ],
)
def test_the_signature_of_the_exact_search(rows, cols, edges, move, nodes):
    choice = hard_move(rows, cols, edges, nodes=1_000_000)
    assert (choice.proven, choice.move, choice.nodes) == (True, move, nodes)


@pytest.mark.parametrize(
    ("edges", "score", "depth", "pv"),
    [
        (0, 1, 3, "b2-c2 c3-c4 a5-b5 d5-d6"),
        (16, -1, 4, "c6-d6 c3-d3 e2-f2 c3-c4 d3-d4 a3-a4"),
    ],
)
def test_the_signature_of_the_heuristic_search(edges, score, depth, pv):
    """Here it runs to the node limit, so its signature is what it has found by then."""
    choice = hard_move(5, 5, edges, nodes=50_000)
    assert (choice.proven, choice.score, choice.depth) == (False, score, depth)
    assert choice.pv == pv.split()
