"""A Redis Cluster. redis-py keeps the slot map, and each node gets pipelines of its own."""

import asyncio
import contextlib
import random
from collections.abc import Awaitable
from functools import partial
from typing import Any

from redis.asyncio.client import PubSub
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.exceptions import AskError, ClusterDownError, ConnectionError, MovedError

from kmserver.stores.redis.batcher import Batcher, Command
from kmserver.stores.redis.deployment import CLIENT_OPTIONS
from kmserver.stores.redis.replication import run_and_wait
from kmserver.stores.redis.url import Target

# The client reloads its map after a timeout of its own, so these are under the batcher's.
_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1.5, "socket_connect_timeout": 1.5}
_CONNECTION_ONLY_OPTIONS = ("ssl_ca_path", "ssl_password")  # RedisCluster has no such arguments
_MAX_REDIRECTS = 3


class Cluster:
    is_misdirected = False

    def __init__(self, target: Target, wait_replicas: int) -> None:
        options = target.options | CLIENT_OPTIONS | _TIMEOUTS
        extras = {name: options.pop(name) for name in _CONNECTION_ONLY_OPTIONS if name in options}
        self._client = RedisCluster(
            startup_nodes=[ClusterNode(*seed) for seed in target.seeds],
            dynamic_startup_nodes=False,  # a seed's name may outlast every node's address
            **options,
        )
        self._client.connection_kwargs.update(extras)
        for seed in self._client.startup_nodes:
            seed.connection_kwargs.update(extras)
        self._wait_replicas = wait_replicas
        self._batcher = Batcher(self._send)

    async def initialize(self) -> None:
        await self._client.initialize()

    def execute(self, command: Command) -> Awaitable[Any]:
        return self._batcher.submit(self._owner(command), command)

    def pubsub(self) -> PubSub:
        """A Cluster passes what is published to all its nodes, so any one will do."""
        return self._client.pubsub(random.choice(self._client.get_primaries()))

    async def check_subscription(self, pubsub: PubSub) -> None:
        """A node that was removed goes on running, but knows of no slots."""
        assert pubsub.connection
        node = self._client.get_node(pubsub.connection.host, pubsub.connection.port)
        if not node or not await self._client.execute_command("CLUSTER SLOTS", target_nodes=node):
            raise ConnectionError("the node that held the subscriptions has left the Cluster")

    async def memory_info(self) -> list[dict[str, Any]]:
        asked = (self._client.info("memory", target_nodes=n) for n in self._client.get_primaries())
        answers = await asyncio.gather(*asked, return_exceptions=True)
        return [answer for answer in answers if isinstance(answer, dict)]

    async def aclose(self) -> None:
        await self._batcher.aclose()
        await self._client.aclose()

    def _owner(self, command: Command) -> ClusterNode:
        node = self._client.get_node_from_key(command.key)
        assert node, "only a replica can be missing"
        return node

    async def _send(self, node: ClusterNode, commands: list[Command]) -> list[Any]:
        replies = await self._run(node, commands)
        for index, command in enumerate(commands):
            try:
                for _ in range(_MAX_REDIRECTS):
                    if isinstance(replies[index], AskError | ClusterDownError):  # it has not run
                        replies[index] = await self._redirect(command, replies[index])
            except Exception as error:
                replies[index] = error
        return replies

    async def _redirect(self, command: Command, refusal: AskError | ClusterDownError) -> Any:
        """In place of the pipeline's own redirects, which fall short in three ways.

        They keep the slot map after CLUSTERDOWN, which is all that a removed node answers. They
        can't follow ASK to a node that is importing its first slot. And they leave WAIT behind.
        """
        if isinstance(refusal, MovedError | ClusterDownError):
            # Any call corrects the map on its way, and PTTL takes a key of any type.
            with contextlib.suppress(ClusterDownError):
                await self._client.pttl(command.key)
            return (await self._run(self._owner(command), [command]))[0]
        host = refusal.host or self._owner(command).host
        known = self._client.get_node(host, refusal.port)
        importer = known or ClusterNode(host, refusal.port, **self._client.connection_kwargs)
        try:
            return (await self._run(importer, [Command("", ("ASKING",)), command]))[1]
        finally:
            if not known:
                await importer.disconnect()

    async def _run(self, node: ClusterNode, commands: list[Command]) -> list[Any]:
        return await run_and_wait(partial(self._pipeline, node), commands, self._wait_replicas)

    async def _pipeline(self, node: ClusterNode, commands: list[Command]) -> list[Any]:
        pipeline = self._client.pipeline()
        for command in commands:
            pipeline.execute_command(*command.words, target_nodes=node)
        return await pipeline.execute(raise_on_error=False, allow_redirections=False)
