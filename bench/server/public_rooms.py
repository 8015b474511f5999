"""Writes waiting public rooms straight into a server's store, far faster than calls could."""

import contextlib
import itertools
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from kmserver.rooms.lobby.entries import entries_for
from kmserver.rooms.state.codec import decode, encode
from kmserver.rooms.state.model import RoomState
from kmserver.stores.sqlite.database import FILE_NAME
from tools.processes import Redis

T = TypeVar("T")

_BATCH = 2000
_INDEX = "km:room:{lobby}:"


class RawStore(Protocol):
    def load(self, id: str) -> RoomState: ...

    def put_rooms(self, rooms: Sequence[RoomState]) -> None: ...

    def put_entries(self, rooms: Sequence[RoomState], expires_at: int) -> None: ...


def older_copies(room: RoomState, count: int) -> list[RoomState]:
    """Listed a millisecond apart, the oldest first."""
    assert room.listed_at
    times = range(room.listed_at - count, room.listed_at)
    return [room.but(id=secrets.token_hex(16), listed_at=at) for at in times]


class RawRedis:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def load(self, id: str) -> RoomState:
        return decode(self._redis.ask("GET", _key(id)))

    def put_rooms(self, rooms: Sequence[RoomState]) -> None:
        with self._redis.client() as client:
            for batch in _batches(rooms):
                client.mset({_key(room.id): encode(room) for room in batch})

    def put_entries(self, rooms: Sequence[RoomState], expires_at: int) -> None:
        with self._redis.client() as client:
            for batch in _batches(_entries(rooms)):
                client.zadd(f"{_INDEX}entries", dict.fromkeys(batch, 0))
                client.zadd(f"{_INDEX}expiries", dict.fromkeys(batch, expires_at))


class RawSqlite:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE_NAME

    def load(self, id: str) -> RoomState:
        with self._transaction() as database:
            return decode(
                database.execute("SELECT room FROM rooms WHERE id = ?", [id]).fetchone()[0]
            )

    def put_rooms(self, rooms: Sequence[RoomState]) -> None:
        rows = ((room.id, room.expires_at, encode(room)) for room in rooms)
        with self._transaction() as database:
            database.executemany("INSERT INTO rooms VALUES (?, ?, ?)", rows)

    def put_entries(self, rooms: Sequence[RoomState], expires_at: int) -> None:
        rows = zip(_entries(rooms), itertools.repeat(expires_at))
        with self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO lobby VALUES (?, ?)", rows)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with contextlib.closing(sqlite3.connect(self._path, timeout=60)) as database:
            with database:
                yield database
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the server's next write would


def _key(id: str) -> str:
    return f"km:room:{{{id}}}"


def _entries(rooms: Sequence[RoomState]) -> list[str]:
    return [entry for room in rooms for entry in entries_for(room)]


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[first : first + _BATCH] for first in range(0, len(items), _BATCH))
