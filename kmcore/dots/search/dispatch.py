"""Run-time dispatch among the builds of kernel.pyx, by the board's size and the CPU."""

import math
import threading
from importlib import import_module
from types import ModuleType

from kmcore.budget import Budget
from kmcore.cpu import runs_tuned_kernels
from kmcore.dots.eval.parameters import Network
from kmcore.dots.rules.board import Board
from kmcore.dots.search.base_kernel import BaseKernel, TranspositionTable
from kmcore.dots.search.proof_size import expected_nodes
from kmcore.dots.weights import SHIPPED, read_weights

NETWORK = Network(read_weights(SHIPPED).floats)

# A large table loses more in cache misses than it saves, until a proof overfills the small one.
_LARGE_TABLE_BITS = 25
_LONG_PROOF_NODES = 1_000_000
_SMALL_BOARD = 16  # boxes


def load_builds(*, tuned: bool) -> list[ModuleType]:
    """The narrow build and the wide one. Tuned or not, they give the same answers."""
    suffix = "_tuned" if tuned else ""
    return [import_module(f"{__package__}.kernel{width}{suffix}") for width in ("_narrow", "")]


# Even importing a tuned build may run instructions that this CPU lacks.
_BUILDS = load_builds(tuned=runs_tuned_kernels())


class _ThreadTables(threading.local):
    """Their memory is committed only as it is used."""

    def __init__(self) -> None:
        self.small = TranspositionTable()
        self.by_build = {build: TranspositionTable(_LARGE_TABLE_BITS) for build in _BUILDS}


_tables = _ThreadTables()


def open_kernel(
    board: Board,
    budget: Budget,
    table: TranspositionTable | None = None,
    network: Network = NETWORK,
) -> BaseKernel:
    """A repeatable search gets an empty table; any other the thread's, warm from earlier ones."""
    rows, cols = board.size
    narrow, wide = _BUILDS
    build = narrow if 2 * rows * cols + rows + cols <= narrow.MOST_EDGES else wide
    kernel: BaseKernel = build.Kernel(
        rows, cols, budget, table or _table_for(board, budget, build), network
    )
    return kernel


def _table_for(board: Board, budget: Budget, build: ModuleType) -> TranspositionTable:
    if not budget.repeatable:
        rows, cols = board.size
        return _tables.small if rows * cols <= _SMALL_BOARD else _tables.by_build[build]
    # Clearing a large table would take longer than most proofs do.
    is_long = min(expected_nodes(board), budget.nodes_left(math.inf)) > _LONG_PROOF_NODES
    return TranspositionTable(_LARGE_TABLE_BITS) if is_long else TranspositionTable()
