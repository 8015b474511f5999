"""The exact search by itself: without the book."""

import time
from typing import NamedTuple

from kmcore import Dots
from kmcore.budget import Budget
from kmcore.dots.notation import notation_for
from kmcore.dots.oracle import Oracle
from kmcore.dots.table import Table

_HOUR_MS = 3_600_000


class Proof(NamedTuple):
    margin: int  # over the boxes that are still open
    nodes: int
    seconds: float


def prove(game: Dots, table: Table) -> Proof:
    """Find the value and a step that attains it. The time includes paging the table in."""
    board = notation_for(game.options.rows, game.options.cols).read_position(game.position)
    budget = Budget(_HOUR_MS)
    started = time.thread_time()
    best = Oracle(board, budget, table, None).best(board.legal_steps())
    seconds = time.thread_time() - started
    if best is None:
        raise SystemExit(f"no proof of {game.position} within an hour")
    return Proof(2 * best[1] - board.open_boxes.bit_count(), budget.nodes, seconds)
