"""Run-time dispatch among the builds of kernel.pyx, by the board's size and the CPU."""

import threading
from importlib import import_module
from types import ModuleType

from kmcore.budget import Budget
from kmcore.cpu import runs_tuned_kernels
from kmcore.dots.eval.parameters import Network
from kmcore.dots.rules.board import Board
from kmcore.dots.search.base_kernel import BaseKernel, TranspositionTable
from kmcore.dots.search.proof_size import expected_nodes, nodes_left
from kmcore.dots.weights import SHIPPED, read_weights

NETWORK = Network(read_weights(SHIPPED).floats)

# A large table loses more in cache misses than it saves, until a proof overfills the small one.
_LEAST_TABLE_BITS, _SMALL_TABLE_BITS, _LARGE_TABLE_BITS = 21, 22, 25
_BRIEF_NODES = 10_000
_LONG_PROOF_NODES = 1_000_000
_SMALL_BOARD = 16  # boxes


def load_builds(*, tuned: bool) -> list[ModuleType]:
    """The narrow build and the wide one. Tuned or not, they give the same answers."""
    suffix = "_tuned" if tuned else ""
    return [import_module(f"{__package__}.kernel{width}{suffix}") for width in ("_narrow", "")]


# Even importing a tuned build may run instructions that this CPU lacks.
_BUILDS = load_builds(tuned=runs_tuned_kernels())


class _ThreadTables(threading.local):
    def __init__(self) -> None:
        self.small = {build: TranspositionTable() for build in _BUILDS}
        self.large: dict[ModuleType, TranspositionTable] = {}


_tables = _ThreadTables()


def open_kernel(
    board: Board,
    budget: Budget,
    table: TranspositionTable | None = None,
    network: Network = NETWORK,
) -> BaseKernel:
    """A repeatable budget has tables of its own. Any other uses the thread's, warm from before."""
    rows, cols = board.size
    narrow, wide = _BUILDS
    build = narrow if 2 * rows * cols + rows + cols <= narrow.MOST_EDGES else wide
    kernel: BaseKernel = build.Kernel(
        rows, cols, budget, table or _table_for(board, budget, build), network
    )
    return kernel


def _table_for(board: Board, budget: Budget, build: ModuleType) -> TranspositionTable:
    """Only a long proof starts a large table, since committing its pages can take 40 ms."""
    rows, cols = board.size
    is_large_board = rows * cols > _SMALL_BOARD
    is_long = is_large_board and min(expected_nodes(board), nodes_left(budget)) > _LONG_PROOF_NODES
    if budget.repeatable:
        return _own_table(budget, build, is_long)
    if is_long and build not in _tables.large:
        _tables.large[build] = TranspositionTable(_LARGE_TABLE_BITS)
    return (is_large_board and _tables.large.get(build)) or _tables.small[build]


def _own_table(budget: Budget, build: ModuleType, is_long: bool) -> TranspositionTable:
    """Clearing the pages is most of what a brief search costs, so that one gets the least."""
    is_brief = nodes_left(budget) < _BRIEF_NODES
    wanted = _LARGE_TABLE_BITS if is_long else _LEAST_TABLE_BITS if is_brief else _SMALL_TABLE_BITS
    if budget.tables.get(build, (0, None))[0] < wanted:
        budget.tables[build] = wanted, TranspositionTable(wanted)
    table: TranspositionTable = budget.tables[build][1]
    return table
