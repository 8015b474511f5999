"""A master that Sentinels name."""

import asyncio
import contextlib
from typing import Any

import redis.asyncio
from redis.asyncio.client import PubSub
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import ConnectionError, RedisError, TimeoutError

from kmserver.stores.redis.batcher import Command
from kmserver.stores.redis.deployment import CLIENT_OPTIONS
from kmserver.stores.redis.replication import unconfirmed
from kmserver.stores.redis.standalone import Standalone
from kmserver.stores.redis.url import Address, Target

_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}  # then ask the next Sentinel


class Sentinel(Standalone):
    def __init__(self, target: Target, wait_replicas: int) -> None:
        self._sentinels = _Sentinels(target)
        options = target.options | CLIENT_OPTIONS | {"socket_timeout": None}
        self._pool = SentinelConnectionPool(target.service, self._sentinels, **options)
        super().__init__(redis.asyncio.Redis.from_pool(self._pool), wait_replicas)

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
        await self._sentinels.retry_hung()

    async def aclose(self) -> None:
        try:
            await super().aclose()
        finally:
            await self._sentinels.aclose()

    async def _send(self, node: None, commands: list[Command]) -> list[Any]:
        """WAIT is not enough here: an old master's other replicas go on acknowledging."""
        if not self._wait_replicas:
            return await super()._send(node, commands)
        master = self._pool.master_address or await self._pool.get_master_address()
        replies = await super()._send(node, commands)
        if await self._sentinels.is_undisputed(master):
            return replies
        return unconfirmed(replies, "a failover is under way, or no Sentinel answers")


class _Sentinels(redis.asyncio.Sentinel):
    def __init__(self, target: Target) -> None:
        options = target.sentinel_options | CLIENT_OPTIONS | _TIMEOUTS
        super().__init__(target.seeds, sentinel_kwargs=options)
        self._discovery = asyncio.Lock()
        self._service = target.service
        self._hung: set[redis.asyncio.Redis] = set()  # so that no call has to wait for them

    async def discover_master(self, service_name: str) -> Address:
        """One at a time: discovery reorders the Sentinels, and two at once can drop one."""
        async with self._discovery:
            master: Address = await super().discover_master(service_name)
        return master

    async def is_undisputed(self, master: Address) -> bool:
        """All are asked, since at first only the Sentinel that leads a failover knows of it."""
        answers = await asyncio.gather(*map(self._ask, set(self.sentinels) - self._hung))
        states = [state for state in answers if state]
        latest_epoch = max((state["config-epoch"] for state in states), default=0)
        backers = [state for state in states if (state["ip"], state["port"]) == master]
        is_current = any(state["config-epoch"] == latest_epoch for state in backers)
        return is_current and not any("failover_in_progress" in state["flags"] for state in backers)

    async def retry_hung(self) -> None:
        await asyncio.gather(*map(self._ask, self._hung))

    async def _ask(self, sentinel: redis.asyncio.Redis) -> dict[str, Any] | None:
        try:
            states: Any = await sentinel.sentinel_masters()
        except TimeoutError:
            self._hung.add(sentinel)
            return None
        except RedisError:
            states = {}
        self._hung.discard(sentinel)
        state: dict[str, Any] | None = states.get(self._service)
        return state
