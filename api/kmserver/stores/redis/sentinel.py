"""A master that Sentinels name."""

import asyncio
import contextlib

import redis.asyncio
from redis.asyncio.client import PubSub
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import ConnectionError, RedisError

from kmserver.stores.redis.deployment import CLIENT_OPTIONS
from kmserver.stores.redis.standalone import Standalone
from kmserver.stores.redis.url import Address, Target

_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}  # then ask the next Sentinel


class Sentinel(Standalone):
    def __init__(self, target: Target) -> None:
        self._sentinels = _Sentinels(target)
        options = target.options | CLIENT_OPTIONS | {"socket_timeout": None}
        self._pool = SentinelConnectionPool(target.service, self._sentinels, **options)
        super().__init__(redis.asyncio.Redis.from_pool(self._pool))

    async def check_subscription(self, pubsub: PubSub) -> None:
        """Asking for the master also makes the pool leave a deposed one.

        Until a Sentinel tells it, seconds later, that server takes writes that will be lost.
        """
        await super().check_subscription(pubsub)
        with contextlib.suppress(RedisError):  # the master can serve while no Sentinel does
            await self._pool.get_master_address()
        assert pubsub.connection
        if not self._pool.owns_connection(pubsub.connection):
            raise ConnectionError("the Sentinels have named another master")

    async def aclose(self) -> None:
        try:
            await super().aclose()
        finally:
            await self._sentinels.aclose()


class _Sentinels(redis.asyncio.Sentinel):
    """Serializes discovery, which reorders the Sentinels and can drop one if two run at once."""

    def __init__(self, target: Target) -> None:
        options = target.sentinel_options | CLIENT_OPTIONS | _TIMEOUTS
        super().__init__(target.seeds, sentinel_kwargs=options)
        self._discovery = asyncio.Lock()

    async def discover_master(self, service_name: str) -> Address:
        async with self._discovery:
            master: Address = await super().discover_master(service_name)
        return master
