"""The lobby's index in SQLite."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kmserver.clock import now_ms
from kmserver.stores.lobby import Claim, Ticket
from kmserver.stores.sqlite.database import Database, sweep
from kmserver.telemetry import metrics

T = TypeVar("T")


class SqliteLobby:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def update(self, add: Sequence[str], remove: Sequence[str], expires_at: int) -> None:
        def write(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany("DELETE FROM lobby WHERE entry = ?", zip(remove))
                _add(connection, add, expires_at)

        with metrics.STORE_SECONDS["lobby"].time():
            await self._database.run(write)

    async def read(self, prefix: str, after: str, count: int) -> list[str]:
        return await self._once_pruned(lambda each: _range(each, prefix, after, count))

    async def claim(self, claim: Claim) -> Ticket | None:
        return await self._once_pruned(partial(_claim, claim))

    async def _once_pruned(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Expired entries go in batches, so that a mass expiry holds up no move."""

        def attempt(connection: sqlite3.Connection) -> list[T]:
            return [work(connection)] if sweep("lobby", connection) else []

        with metrics.STORE_SECONDS["lobby"].time():
            while not (outcome := await self._database.run(attempt)):
                pass
        return outcome[0]


def _add(connection: sqlite3.Connection, entries: Sequence[str], expires_at: int) -> None:
    rows = [(entry, expires_at) for entry in entries]
    connection.executemany("INSERT OR REPLACE INTO lobby VALUES (?, ?)", rows)


def _range(connection: sqlite3.Connection, prefix: str, after: str, count: int) -> list[str]:
    query = "SELECT entry FROM lobby WHERE entry > ? AND entry < ? ORDER BY entry LIMIT ?"
    return [entry for [entry] in connection.execute(query, (after, prefix + "~", count))]


def _claim(claim: Claim, connection: sqlite3.Connection) -> Ticket | None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        query = "SELECT record, entry FROM tickets WHERE name = ? AND expires_at > ?"
        kept = connection.execute(query, (claim.ticket, now_ms())).fetchone()
        if kept and kept != (claim.record, claim.rejected):
            return Ticket(*kept)
        if found := _range(connection, claim.prefix, claim.prefix, 1):
            connection.execute("DELETE FROM lobby WHERE entry = ?", found)
        elif not claim.offer:
            return None
        else:
            _add(connection, claim.offer, claim.offer_expires_at)
        ticket = Ticket(claim.record, (found or claim.offer)[-1])
        row = claim.ticket, now_ms() + claim.ticket_ms, *ticket
        connection.execute("INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?)", row)
        return ticket
