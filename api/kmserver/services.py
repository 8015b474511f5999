"""The long-lived parts that operations work with."""

import asyncio
import contextlib
import resource
from collections.abc import AsyncIterator
from typing import Protocol

from kmserver.ai.pool import SearchPool
from kmserver.ai.tablebase import open_tablebase
from kmserver.heartbeat import heartbeat_for
from kmserver.middleware.clients import Clients
from kmserver.middleware.limits import Limits
from kmserver.rooms.computer import Computer
from kmserver.rooms.matchmaking import Matchmaker
from kmserver.rooms.rules.context import Policy
from kmserver.rooms.secrets import new_secret
from kmserver.rooms.service import Rooms
from kmserver.rooms.streams.hub import StreamHub
from kmserver.rooms.streams.subscriptions import Subscriptions
from kmserver.settings import Settings
from kmserver.stores import Store
from kmserver.stores.redis import RedisStore
from kmserver.stores.sqlite import SqliteStore
from kmserver.telemetry.loop_lag import watch_loop_lag

_SWEEP_SECONDS = 60


class Session(Protocol):
    """A connection on which many calls may be under way."""

    async def drain(self) -> None:
        """Answer those calls, and then close."""


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.heartbeat = heartbeat_for(settings.presence_ttl)
        self.limits = Limits()
        self.clients = Clients(settings.rate_limit)
        self.pool = SearchPool(settings.ai_threads, settings.ai_floor_ms, settings.ai_queue)
        self.tablebase = open_tablebase(settings.tablebase, settings.tablebase_cache_mb)
        policy = Policy(
            room_ms=round(settings.room_ttl * 1000),
            presence_ms=round(settings.presence_ttl * 1000),
            replica=new_secret("replica"),
        )
        # Spectators never get more than half the streams, so there are always some for seats.
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        half = (min(settings.max_streams, files) if files > 0 else settings.max_streams) // 2
        self.store = store = _store(settings)
        self._hub = StreamHub(store, settings.max_streams, min(settings.max_spectators, half))
        computer = Computer(self.pool, self.limits.replies, self.tablebase)
        self.rooms = Rooms(store, computer, policy, self._hub, settings.room_cache)
        self.subscriptions = Subscriptions(store, self._hub)
        self.matchmaker = Matchmaker(self.rooms, store.lobby, policy.room_ms)
        self.sessions: set[Session] = set()
        self.stopping = False  # it is not ready, but serves whoever still comes
        self.closing = False  # it begins nothing slow

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        lag = asyncio.create_task(watch_loop_lag())
        try:
            with self.pool.running():
                async with self.rooms.running():
                    yield
        finally:
            lag.cancel()

    async def close(self) -> None:
        """Calls under way may finish, but streams never would: their clients must move on."""
        self.closing = True
        self._hub.close()
        await asyncio.gather(*(session.drain() for session in self.sessions))


def _store(settings: Settings) -> Store:
    if settings.redis_url:
        return RedisStore(settings.redis_url, settings.redis_wait_replicas)
    return SqliteStore(settings.data_dir, min(_SWEEP_SECONDS, settings.room_ttl))
