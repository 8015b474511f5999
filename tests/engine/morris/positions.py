"""Builds positions from the names of their pieces."""

from random import Random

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


def scattered(board, counts, seed, **fields):
    """A position with that many pieces of each player on random nodes."""
    nodes = Random(seed).sample(list(LAYOUTS[board].nodes), sum(counts))
    return position(board, nodes[: counts[0]], nodes[counts[0] :], **fields)
