"""Builds a folder, table by table. The finished tables are the checkpoints of a resumed build."""

import fcntl
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.solver.cpu import usable_kernels
from kmcore.morris.tablebase.solver.frames import compress, load_wins
from kmcore.morris.tablebase.solver.retrograde import Solver
from kmcore.morris.tablebase.storage.file import TableFile, write_table
from kmcore.morris.tablebase.storage.folder import (
    MANIFEST,
    read_manifest,
    replacing,
    write_manifest,
)
from kmcore.morris.tablebase.storage.tables import Table, list_tables
from kmcore.resources import usable_memory

LOCK = "build.lock"

# Multiples of a table's size, a little above those of the full build.
_MEMORY = 12  # the solver's arrays, and the distances
_SLIDING_FILE, _PLACING_FILE = 0.6, 0.17
_BASE_MEMORY = 200 << 20


class Observer:
    """Hears how a build goes."""

    def waiting(self) -> None:
        """Another build has the folder."""

    def planned(self, missing: list[Table]) -> None:
        """These are the tables to solve, in order."""

    def advanced(self, table: Table) -> None:
        """One more pass is done, of a number that is not known ahead."""

    def finished(self, table: Table) -> None:
        """Its file is written."""


def build(
    folder: Path, pieces: int, threads: int, observer: Observer, kernel: str | None = None
) -> None:
    """Solve the tables that are missing or damaged, and then mark the folder as whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder, observer), ThreadPoolExecutor(threads) as pool:
        if (held := _pieces_in(folder)) not in (None, pieces):
            raise TablebaseError(f"it holds the tables for {held} pieces, not {pieces}")
        missing = [table for table in list_tables(pieces) if not _is_sound(folder, table)]
        if missing:
            _check_room(folder, missing)
            (folder / MANIFEST).unlink(missing_ok=True)
        observer.planned(missing)
        solver = Solver(pool, threads, kernel or usable_kernels()[0], observer.advanced)
        for table in missing:
            solution = solver.solve(table, lambda done: load_wins(pool, TableFile(folder, done)))
            with replacing(folder / table.name) as file:
                write_table(file, table, compress(pool, solution))
            del solution  # or it would stay in memory while the next is solved
            observer.finished(table)
        write_manifest(folder, pieces)


@contextmanager
def _locked(folder: Path, observer: Observer) -> Iterator[None]:
    """An advisory lock, which the system releases however the process ends."""
    with (folder / LOCK).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            observer.waiting()
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _pieces_in(folder: Path) -> int | None:
    with suppress(TablebaseError):
        return read_manifest(folder)
    return None


def _is_sound(folder: Path, table: Table) -> bool:
    try:
        TableFile(folder, table).verify()
    except TablebaseError:
        return False
    return True


def _check_room(folder: Path, tables: list[Table]) -> None:
    largest = max(each.size for table in tables for each in (table, table.successors[0]))
    files = sum(
        table.size * (_SLIDING_FILE if table.is_sliding else _PLACING_FILE) for table in tables
    )
    for what, needed, there in (
        ("memory", _BASE_MEMORY + _MEMORY * largest, usable_memory()),
        ("disk space", files, shutil.disk_usage(folder).free),
    ):
        if needed > there:
            raise TablebaseError(
                f"the build needs {needed / 1e9:.2f} GB of {what}, and has {there / 1e9:.2f} GB"
            )
