"""The SQLite file, and the one thread that uses it, since a write waits for the disk."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from kmserver.clock import now_ms
from kmserver.stores.sqlite.data_dir import DataDir, DataDirError
from kmserver.stores.store import StoreError

T = TypeVar("T")

FORMAT = 1
FILE_NAME = "rooms.sqlite3"

_BUSY_SECONDS = 1
_SWEEP_BATCH = 500  # rows deleted in one go, so that moves get their turn in between
_SCHEMA = files(__package__).joinpath("schema.sql").read_text("utf-8")


class Database:
    def __init__(self, folder: str | Path) -> None:
        self._folder = DataDir(folder)
        self._path = self._folder.path / FILE_NAME
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: sqlite3.Connection | None = None

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._folder.claim()
        try:
            with contextlib.suppress(StoreError):  # each later use tries again, and reports it
                await self.run(lambda connection: None)
            yield
        finally:
            await asyncio.wrap_future(self._thread.submit(self._disconnect))
            self._thread.shutdown()
            self._folder.unlock()

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def connected() -> T:
            try:
                if not self._connection:
                    self._folder.lock()
                    self._connection = _connect(self._path)
                return work(self._connection)
            except (sqlite3.Error, OSError, DataDirError) as error:
                self._disconnect()
                raise StoreError(f"{self._path}: {error}") from error

        return await asyncio.wrap_future(self._thread.submit(connected))

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def sweep(table: str, connection: sqlite3.Connection) -> bool:
    """Delete a batch of expired rows. True means that it was the last."""
    expired = f"SELECT rowid FROM {table} WHERE expires_at <= ? LIMIT ?"
    query = f"DELETE FROM {table} WHERE rowid IN ({expired})"
    return connection.execute(query, (now_ms(), _SWEEP_BATCH)).rowcount < _SWEEP_BATCH


def _connect(path: Path) -> sqlite3.Connection:
    with contextlib.ExitStack() as on_failure:
        connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        on_failure.callback(connection.close)
        [found] = connection.execute("PRAGMA user_version").fetchone()
        if found not in (0, FORMAT):
            raise StoreError(f"{path} has format {found}, and this server knows only {FORMAT}")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
        connection.executescript(_SCHEMA)
        on_failure.pop_all()
    return connection
