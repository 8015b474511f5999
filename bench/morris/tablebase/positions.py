"""Random classic positions, of every stage."""

from random import Random

from kmcore import Morris
from kmcore.morris.tablebase.storage.tables import MAX_PIECES, MIN_PIECES

NODES = 24
_SLIDING_SHARE = 0.5


def random_position(rng: Random, pieces: int = MAX_PIECES) -> Morris:
    """Gold is to move. Half have empty hands, and every count of pieces is as likely as another."""
    hand = 0 if rng.random() < _SLIDING_SHARE else rng.randint(1, pieces)
    hands = hand, max(0, hand - rng.randint(0, 1))
    gold, coral = (rng.randint(max(MIN_PIECES, held), pieces) - held for held in hands)
    marks = rng.sample("12.", NODES, counts=[gold, coral, NODES - gold - coral])
    return Morris(board="classic", position=f"{''.join(marks)} 1 {hands[0]} {hands[1]} 0 0")
