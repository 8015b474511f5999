"""Ways to make positions for the dots tests."""

from random import Random

from hypothesis import strategies as st

from kmcore import Dots
from kmcore.budget import Budget
from kmcore.dots.search.base_kernel import TranspositionTable
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.exact import ExactSearch
from tests.engine.dots.model import Model
from tests.samples import read_lines

SOLVED = read_lines("dots-exact.jsonl")


def played(moves, **options):
    game = Dots(**options)
    game.play(moves)
    return game


def exact_search(board, book=None, table=None, budget=None):
    kernel = open_kernel(board, budget or Budget(60_000), table or TranspositionTable())
    return ExactSearch(board, kernel, book)


def with_free(free, rows, cols):
    """The position in which only the edges named in `free` are left."""
    edges = Model(rows, cols).edges
    assert set(free.split()) <= set(edges)
    marks = "".join("0" if edge in free.split() else "1" for edge in edges)
    return Dots(rows=rows, cols=cols, position=marks)


def ending(seed, free_edges, size=None):
    """A game and its model near the end. Medium's play leaves chains, and easy's a mess."""
    rng = Random(seed)
    rows, cols = size or (rng.randint(1, 7), rng.randint(1, 7))
    game, model = Dots(rows=rows, cols=cols), Model(rows, cols)
    level = rng.choice(["easy", "medium"])
    while len(game.legal_moves) > free_edges:
        move = game.best_move(level, seed=rng.getrandbits(32)).move
        game.push(move)
        model.push(move)
    return game, model


@st.composite
def whole_games(draw):
    rows, cols = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return rows, cols, draw(st.permutations(Model(rows, cols).edges))
