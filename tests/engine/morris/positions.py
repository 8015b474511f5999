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
    """From self-play. Only Fg1 stops coral's mill on the front face's lower edge."""
    gold, coral = "Fa4 Fb2 Fg7 Rd7 Rg1 Rg4 Rg7 Ld1 Lf2", "Fa1 Fa7 Fd1 Bg1 Bg4 Bg7 Ld7 Le3 Dd5 Dd6"
    return cube(gold, coral, hands=(30, 30))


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
