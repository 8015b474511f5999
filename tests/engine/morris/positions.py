"""Builds positions from the names of their pieces."""

from random import Random

from hypothesis import strategies as st

from kmcore import Morris

LAYOUTS = {board: Morris(board=board).layout() for board in ("cube", "classic")}


def position(board, gold, coral, *, turn=1, hands=(0, 0), owed=0, quiet=0):
    gold, coral = (set(side.split() if isinstance(side, str) else side) for side in (gold, coral))
    nodes = LAYOUTS[board].nodes
    assert gold | coral <= nodes.keys()
    assert not gold & coral
    marks = "".join("1" if node in gold else "2" if node in coral else "." for node in nodes)
    return f"{marks} {turn} {hands[0]} {hands[1]} {owed} {quiet}"


def classic(gold, coral, *, protect_mills=None, **fields):
    text = position("classic", gold, coral, **fields)
    return Morris(board="classic", protect_mills=protect_mills, position=text)


def cube(gold, coral, *, protect_mills=None, **fields):
    return Morris(protect_mills=protect_mills, position=position("cube", gold, coral, **fields))


def cube_with_edges_taken(gold, coral, **fields):
    """A free node on an edge of the cube can be worth more than a mill. These share them evenly."""
    gold += " Fa1 Fg7 Rg1 Bg7 Fd1 Fd7 Bd1 Bd7 Rd1 Ld7"
    coral += " Fa7 Fg1 Rg7 Bg1 Fa4 Fg4 Rg4 Bg4 Rd7 Ld1"
    return cube(gold, coral, hands=(20, 20), **fields)


def cube_with_a_mill_to_block():
    """Only Fc4-Fb4 stops Fa4-Fb4, which would open and close two mills in turn from then on."""
    gold, coral = (
        " ".join(face + node for face in "RUBDL" for node in nodes.split())
        for nodes in ("c3 e5 b6 f2 d3", "c5 e3 b2 f6 d5")
    )
    return cube(f"{gold} Fc4 Fe3 Fe5 Ff2 Ff6", f"{coral} Fb2 Fb6 Fa1 Fa4 Fa7")


def scattered(board, counts, seed, **fields):
    """A position with that many pieces of each player on random nodes."""
    nodes = Random(seed).sample(list(LAYOUTS[board].nodes), sum(counts))
    return position(board, nodes[: counts[0]], nodes[counts[0] :], **fields)


WIDEST = scattered("cube", (15, 13), seed=0)  # 1,320 flights, and no quick win


@st.composite
def games(draw):
    board = draw(st.sampled_from(["cube", "classic"]))
    fewest, most = (8, 42) if board == "cube" else (3, 9)
    totals = [draw(st.integers(fewest, most)) for _ in range(2)]
    hands = [min(total, draw(st.sampled_from([0, 0, 1, 3, most]))) for total in totals]
    position = scattered(
        board,
        [total - hand for total, hand in zip(totals, hands, strict=True)],
        draw(st.integers()),
        turn=draw(st.sampled_from([1, 2])),
        hands=hands,
        quiet=draw(st.sampled_from([0, 0, 90])),
    )
    return Morris(board=board, protect_mills=draw(st.booleans()), position=position)


def think(game, nodes, seed=1):
    """The hard level's repeatable answer."""
    return game.best_move(nodes=nodes, seed=seed, time_ms=600_000)
