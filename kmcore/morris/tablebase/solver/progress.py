"""Shows how a build goes: a progress bar on a terminal, and else a line for each table."""

from rich.progress import Progress

from kmcore.morris.tablebase.solver.build import Observer
from kmcore.morris.tablebase.storage.tables import Table

_SLIDING_COST = 8  # for its size, against a table of the placing phase
_PASS_SHARE = 0.025  # of what is left of a table. Later passes touch fewer rows


class ProgressBar(Observer):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._task = progress.add_task("Checking", total=None)
        self._missing: list[Table] = []
        self._done = self._left_of_table = 0.0

    def waiting(self) -> None:
        self._progress.print("Another build is using the folder. Waiting for it to end.")

    def planned(self, missing: list[Table]) -> None:
        self._missing = missing
        total = sum(map(_cost, missing))
        self._progress.update(self._task, description="Solving", total=total, visible=bool(total))

    def advanced(self, table: Table) -> None:
        self._left_of_table = (self._left_of_table or _cost(table)) * (1 - _PASS_SHARE)
        self._progress.update(self._task, completed=self._done + _cost(table) - self._left_of_table)

    def finished(self, table: Table) -> None:
        self._done, self._left_of_table = self._done + _cost(table), 0
        self._progress.update(self._task, completed=self._done)
        if not self._progress.console.is_terminal:
            number = self._missing.index(table) + 1
            self._progress.print(f"Solved {table.name}, {number} of {len(self._missing)}.")


def _cost(table: Table) -> int:
    return table.size * (_SLIDING_COST if table.is_sliding else 1)
