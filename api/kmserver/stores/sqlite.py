"""The embedded store: one SQLite file, for one process."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from kmserver.clock import now_ms
from kmserver.stores.data_dir import DataDir, DataDirError
from kmserver.stores.store import CasResult, Listener, StoreError, report
from kmserver.telemetry import metrics

T = TypeVar("T")

FORMAT = 1
FILE_NAME = "rooms.sqlite3"

_SWEEP_BATCH = 500  # rooms deleted in one go, so that moves get their turn in between
_BUSY_SECONDS = 1
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS rooms (
        id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, room BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires_at);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class SqliteStore:
    def __init__(self, folder: str | Path, sweep_seconds: float) -> None:
        self._folder = DataDir(folder)
        self._path = self._folder.path / FILE_NAME
        self._sweep_seconds = sweep_seconds
        self._thread = ThreadPoolExecutor(1, "sqlite")  # a write waits for the disk
        self._connection: sqlite3.Connection | None = None
        self._watched: set[str] = set()

    @contextlib.asynccontextmanager
    async def running(self, listener: Listener) -> AsyncIterator[None]:
        self._folder.claim()
        self._listener = listener
        sweeper = asyncio.create_task(self._sweep_forever())
        try:
            yield
        finally:
            sweeper.cancel()
            await asyncio.wrap_future(self._thread.submit(self._disconnect))
            self._thread.shutdown()
            self._folder.unlock()

    async def load(self, id: str) -> bytes | None:
        with metrics.STORE_SECONDS["load"].time():
            return await self._run(lambda database: _select(database, id))

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int
    ) -> CasResult:
        loop = asyncio.get_running_loop()

        def write(database: sqlite3.Connection) -> CasResult:
            with database:
                database.execute("BEGIN IMMEDIATE")
                if (found := _select(database, id)) != old:
                    return CasResult(False, found)
                row = id, now_ms() + lifetime_ms, new
                database.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", row)
            # From here, so that it is published even if the caller has given up waiting.
            loop.call_soon_threadsafe(self._publish, id, new)
            return CasResult(True)

        with metrics.STORE_SECONDS["compare_and_set"].time():
            return await self._run(write)

    async def watch(self, id: str) -> None:
        self._watched.add(id)

    def unwatch(self, id: str) -> None:
        self._watched.discard(id)

    def _publish(self, id: str, stored: bytes) -> None:
        if id in self._watched:
            self._listener.published(id, stored)

    async def _sweep_forever(self) -> None:
        while True:
            try:
                while await self._run(_sweep) == _SWEEP_BATCH:
                    pass
            except StoreError as error:
                report(error)
            await asyncio.sleep(self._sweep_seconds)

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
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


def _connect(path: Path) -> sqlite3.Connection:
    with contextlib.ExitStack() as on_failure:
        database = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        on_failure.callback(database.close)
        [found] = database.execute("PRAGMA user_version").fetchone()
        if found not in (0, FORMAT):
            raise StoreError(f"{path} has format {found}, and this server knows only {FORMAT}")
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
        if found == 0:
            database.executescript(_SCHEMA)
        on_failure.pop_all()
    return database


def _select(database: sqlite3.Connection, id: str) -> bytes | None:
    query = "SELECT CAST(room AS BLOB) FROM rooms WHERE id = ? AND expires_at > ?"
    row = database.execute(query, (id, now_ms())).fetchone()
    return bytes(row[0]) if row else None


def _sweep(database: sqlite3.Connection) -> int:
    query = "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE expires_at <= ? LIMIT ?)"
    return database.execute(query, (now_ms(), _SWEEP_BATCH)).rowcount
