"""Times the exact search by itself, without the opening book."""

import time
from typing import NamedTuple

from kmcore import Dots
from kmcore.budget import Budget
from kmcore.dots.notation import notation_for
from kmcore.dots.search.base_kernel import TranspositionTable
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.root_moves import undominated

_HOUR_MS = 3_600_000


class Solution(NamedTuple):
    margin: int  # over the boxes that are still open
    nodes: int
    seconds: float


def solve(game: Dots, table: TranspositionTable) -> Solution:
    """Find the value and a step that attains it. The time includes the table's page faults."""
    board = notation_for(game.options.rows, game.options.cols).read_position(game.position)
    budget = Budget(_HOUR_MS)
    started = time.thread_time()
    search = ExactSearch(board, open_kernel(board, budget, table), None)
    best = search.solve(undominated(board, board.legal_steps()), board.open_boxes.bit_count() // 2)
    seconds = time.thread_time() - started
    if best is None:
        raise SystemExit(f"no proof of {game.position} within an hour")
    return Solution(2 * best[1] - board.open_boxes.bit_count(), budget.nodes, seconds)
