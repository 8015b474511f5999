"""Which tables a tablebase has, and the shape of each."""

from typing import NamedTuple

from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.tablebase.indexing import row_count

_CLASSIC = TOPOLOGIES["classic"]
MIN_PIECES, MAX_PIECES = _CLASSIC.loses_below, _CLASSIC.pieces
BLOCK_SIZE = 1 << 14  # bytes, before compression


class Table(NamedTuple):
    """A bitbase: whether the hero, who is to move, wins. No side has more than `pieces` in all."""

    pieces: int
    hand: int
    foe_hand: int
    on_board: int  # the hero's

    @property
    def name(self) -> str:
        return f"{self.hand}-{self.foe_hand}-{self.on_board}.table"

    @property
    def is_sliding(self) -> bool:
        """Such a table also has the distance of each win."""
        return not self.hand

    @property
    def rows(self) -> int:
        return row_count(self.on_board)

    @property
    def size(self) -> int:
        """In bytes."""
        return (self.rows << (len(_CLASSIC.names) - self.on_board)) // 8

    @property
    def blocks(self) -> int:
        return -(-self.size // BLOCK_SIZE)  # the last may be short

    @property
    def frames_per_block(self) -> int:
        return 2 if self.is_sliding else 1

    @property
    def frames(self) -> int:
        return self.blocks * self.frames_per_block

    @property
    def successors(self) -> "tuple[Table, Table | None]":
        """The hero's next table if the foe captures nothing, and if it does but has not won."""
        placed = min(self.hand, 1)
        quiet = self._replace(
            hand=self.hand - placed,
            foe_hand=max(self.foe_hand - 1, 0),
            on_board=self.on_board + placed,
        )
        can_spare = self.hand + self.on_board > MIN_PIECES
        return quiet, quiet._replace(on_board=quiet.on_board - 1) if can_spare else None


def list_tables(pieces: int) -> list[Table]:
    """Each comes after its successors. In play the mover's hand is the foe's, or one more."""
    return [
        Table(pieces, hand, foe_hand, on_board)
        for hand in range(pieces + 1)
        for foe_hand in range(max(hand - 1, 0), hand + 1)
        for on_board in range(max(MIN_PIECES - hand, 0), pieces - hand + 1)
    ]
