"""Rooms and their archives in SQLite."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from kmserver.clock import now_ms
from kmserver.stores.lobby import LobbyIndex
from kmserver.stores.sqlite.database import Database, sweep
from kmserver.stores.sqlite.lobby import SqliteLobby
from kmserver.stores.store import Archive, CasResult, Listener, StoreError, report
from kmserver.telemetry import metrics


class SqliteStore:
    def __init__(self, folder: str | Path, sweep_seconds: float) -> None:
        self._database = Database(folder)
        self._sweep_seconds = sweep_seconds
        self._watched: set[str] = set()
        self.lobby: LobbyIndex = SqliteLobby(self._database)

    @contextlib.asynccontextmanager
    async def running(self, listener: Listener) -> AsyncIterator[None]:
        self._listener = listener
        async with self._database.running():
            sweeper = asyncio.create_task(self._sweep_forever())
            try:
                yield
            finally:
                sweeper.cancel()

    async def load(self, id: str) -> bytes | None:
        with metrics.STORE_SECONDS["load"].time():
            return await self._database.run(partial(_select, id))

    async def load_archived(self, id: str, slot: int) -> bytes | None:
        with metrics.STORE_SECONDS["load"].time():
            return await self._database.run(partial(_select_archived, id, slot))

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int, archive: Archive = None
    ) -> CasResult:
        loop = asyncio.get_running_loop()

        def write(connection: sqlite3.Connection) -> CasResult:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if (found := _select(id, connection)) != old:
                    return CasResult(False, found)
                if old is None:  # an expired room of this id may not have been swept yet
                    connection.execute("DELETE FROM rooms WHERE id = ?", [id])
                row = id, now_ms() + lifetime_ms, new
                connection.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", row)
                for item in (archive or {}).items():
                    connection.execute(
                        "INSERT OR REPLACE INTO archive VALUES (?, ?, ?)", (id, *item)
                    )
            # From here, so that it is published even if the caller has given up waiting.
            loop.call_soon_threadsafe(self._publish, id, new)
            return CasResult(True)

        with metrics.STORE_SECONDS["compare_and_set"].time():
            return await self._database.run(write)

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
                for table in ("rooms", "lobby", "tickets"):
                    while not await self._database.run(partial(sweep, table)):
                        pass
            except StoreError as error:
                report(error)
            await asyncio.sleep(self._sweep_seconds)


def _select(id: str, connection: sqlite3.Connection) -> bytes | None:
    query = "SELECT CAST(room AS BLOB) FROM rooms WHERE id = ? AND expires_at > ?"
    row = connection.execute(query, (id, now_ms())).fetchone()
    return bytes(row[0]) if row else None


def _select_archived(id: str, slot: int, connection: sqlite3.Connection) -> bytes | None:
    within = "id = ? AND slot = ? AND expires_at > ?"
    query = f"SELECT CAST(content AS BLOB) FROM archive JOIN rooms USING (id) WHERE {within}"
    row = connection.execute(query, (id, slot, now_ms())).fetchone()
    return bytes(row[0]) if row else None
