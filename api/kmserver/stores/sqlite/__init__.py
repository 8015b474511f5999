"""The embedded store: one SQLite file, for one process."""

from kmserver.stores.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
