"""Retrograde analysis of one table: the order of the kernel's passes, and their threads."""

from collections.abc import Callable
from concurrent.futures import Executor
from importlib import import_module
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from kmcore.morris.tablebase.indexing import row_count
from kmcore.morris.tablebase.solver.buffer import Buffer
from kmcore.morris.tablebase.storage.tables import Table

if TYPE_CHECKING:
    from kmcore.morris.tablebase.solver.kernel import Placing, Sliding

_TASKS_PER_THREAD = 4  # rows differ in cost, so each thread takes several ranges
_GROUPS = 8


class Solution(NamedTuple):
    wins: Buffer
    distances: Buffer | None = None


class Solver:
    """`kernel` names one of the builds of kernel.pyx."""

    def __init__(
        self, pool: Executor, threads: int, kernel: str, on_pass: Callable[[Table], None]
    ) -> None:
        self._pool, self._tasks, self._on_pass = pool, threads * _TASKS_PER_THREAD, on_pass
        self._kernel = import_module(f"{__package__}.{kernel}")

    def solve(self, table: Table, load: Callable[[Table], Buffer]) -> Solution:
        """`load` gives the wins of a table that comes earlier in the build."""
        quiet, captured = table.successors
        fewer = load(captured) if captured else None
        if table.is_sliding:
            sliding: Sliding = self._kernel.Sliding(table.pieces, table.on_board, fewer)
            self._find_wins(sliding, table)
            self._find_distances(sliding, table)
            return Solution(sliding.wins, sliding.distances)
        placing: Placing = self._kernel.Placing(
            table.pieces, table.on_board, table.foe_hand, load(quiet), fewer
        )
        self._run(placing.foe_pass, range(row_count(table.on_board + 1)))
        self._run(placing.hero_pass, range(table.rows))
        return Solution(placing.wins)

    def _find_wins(self, sliding: "Sliding", table: Table) -> None:
        """Block Gauss-Seidel iteration: a group sees what earlier ones found in the same pass."""
        rows = range(table.rows)
        self._run(sliding.prepare, rows)
        growing = True
        while growing:
            growing = False
            for group in _split(rows, _GROUPS):
                self._run(sliding.hero_pass, group)
                growing |= self._run(sliding.foe_pass, group)
            self._on_pass(table)

    def _find_distances(self, sliding: "Sliding", table: Table) -> None:
        """Jacobi iteration, so that the pass which finds a win is its distance."""
        rows = range(table.rows)
        sliding.start_distances()
        for distance in count(1):
            self._run(sliding.foe_pass, rows)
            sliding.set_distance(distance)
            if not self._run(sliding.hero_pass, rows):
                return
            self._on_pass(table)

    def _run(self, one_pass: Callable[[range], bool | None], rows: range) -> bool:
        found = list(self._pool.map(one_pass, _split(rows, self._tasks)))
        return any(found)


def _split(rows: range, parts: int) -> list[range]:
    bounds = sorted({len(rows) * part // parts for part in range(parts + 1)})
    return [rows[start:stop] for start, stop in pairwise(bounds)]
