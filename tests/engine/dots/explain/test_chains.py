from kmcore import Dots
from tests.engine.dots.positions import with_free


def chains(game):
    return {(chain.kind, " ".join(sorted(chain.boxes)), chain.open) for chain in game.hint().chains}


def test_chains_and_loops_are_listed():
    game = with_free("b1-b2 b2-b3 a2-b2 b2-c2 c1-d1 c2-d2 c3-d3", rows=2, cols=3)
    assert chains(game) == {("loop", "a1 a2 b1 b2", False), ("chain", "c1 c2", False)}
    game.play("b1-b2 c1-d1")
    assert chains(game) == {("loop", "a1 a2 b1 b2", True), ("chain", "c1 c2", True)}
    assert chains(Dots()) == set()
