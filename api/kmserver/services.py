"""The long-lived parts that operations work with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from kmserver.ai.pool import SearchPool
from kmserver.rooms.rules.moment import Policy
from kmserver.rooms.secrets import new_secret
from kmserver.rooms.service import Rooms
from kmserver.settings import Settings
from kmserver.sockets import pulse_for, raise_file_limit
from kmserver.stores import Store
from kmserver.stores.redis import RedisStore
from kmserver.stores.sqlite import SqliteStore

_SWEEP_SECONDS = 60


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pulse = pulse_for(settings.presence_ttl)
        self.pool = SearchPool(settings.ai_threads)
        policy = Policy(
            room_ms=round(settings.room_ttl * 1000),
            presence_ms=round(settings.presence_ttl * 1000),
            replica=new_secret("replica"),
        )
        # Spectators never get more than half the sockets, so there is always one for a seat.
        max_spectators = min(settings.max_spectators, raise_file_limit() // 2)
        self.rooms = Rooms(_store(settings), self.pool, policy, max_spectators)
        self.draining = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with self.rooms.running():
                yield
        finally:
            self.pool.close()

    def drain(self) -> None:
        """Prepare to stop: calls under way may finish, but streams never would."""
        self.draining = True
        self.rooms.close_streams()


def _store(settings: Settings) -> Store:
    if settings.redis_url:
        return RedisStore(settings.redis_url)
    return SqliteStore(Path(settings.data_dir).expanduser(), min(_SWEEP_SECONDS, settings.room_ttl))
