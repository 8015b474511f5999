"""Finds what kind of Redis a URL leads to, on first use, since it may be down at start."""

import asyncio
import contextlib
from collections import deque

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from kmserver.stores.redis.cluster import Cluster
from kmserver.stores.redis.deployment import CLIENT_OPTIONS, Deployment
from kmserver.stores.redis.sentinel import Sentinel
from kmserver.stores.redis.standalone import Standalone
from kmserver.stores.redis.url import Address, Target

_SEED_SECONDS = 1


class Discovery:
    def __init__(self, target: Target, wait_replicas: int) -> None:
        self._target = target
        self._wait_replicas = wait_replicas
        self._seeds = deque(target.seeds)  # the next to try comes first
        self._deployment: Deployment | None = None
        self._lock = asyncio.Lock()

    async def deployment(self) -> Deployment:
        while not self._deployment or self._deployment.is_misdirected:
            async with self._lock:
                if self._deployment and self._deployment.is_misdirected:
                    await self.aclose()
                self._deployment = self._deployment or await self._discover()
        return self._deployment

    async def aclose(self) -> None:
        deployment, self._deployment = self._deployment, None
        if deployment:
            with contextlib.suppress(RedisError):  # a hung server never ends its TLS session
                await deployment.aclose()

    async def _discover(self) -> Deployment:
        if self._target.service:
            return Sentinel(self._target, self._wait_replicas)
        if "unix_socket_path" in self._target.options:
            return Standalone(self._client(self._seeds[0]), self._wait_replicas)
        for _ in range(len(self._seeds) - 1):
            with contextlib.suppress(RedisError, TimeoutError):
                return await self._ask_next_seed()
        return await self._ask_next_seed()

    async def _ask_next_seed(self) -> Deployment:
        self._seeds.rotate(-1)
        seed = self._seeds[-1]
        try:
            async with self._client(seed) as client, asyncio.timeout(_SEED_SECONDS):
                await client.execute_command("CLUSTER SLOTS")
        except ResponseError:
            return Standalone(self._client(seed), self._wait_replicas)
        cluster = Cluster(self._target, self._wait_replicas)
        await cluster.initialize()
        return cluster

    def _client(self, address: Address) -> Redis:
        # Whoever uses it sets one timeout for a whole pipeline, which costs less than one a reply.
        return Redis(
            host=address[0],
            port=address[1],
            socket_timeout=None,
            **self._target.options,
            **CLIENT_OPTIONS,
        )
