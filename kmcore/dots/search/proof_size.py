"""Predicts what a proof costs, so that no time goes on a hopeless one."""

import math

from kmcore.budget import Budget
from kmcore.dots.rules.board import Board
from kmcore.dots.search.root_moves import count_moves_and_joints

_NODES_PER_MS = 12_000  # above any real speed, so that time to spare never changes a decision


def expected_nodes(board: Board) -> float:
    """A least-squares fit of the logarithm, from cold tables. It errs by a factor of about 2."""
    moves, joints = count_moves_and_joints(board)
    return math.exp2(1.9 + 1.02 * moves - 0.68 * joints - 0.07 * board.open_boxes.bit_count())


def nodes_left(budget: Budget) -> float:
    return budget.nodes_left(_NODES_PER_MS)
