"""One master at one address."""

from collections.abc import Awaitable
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import ConnectionError, MovedError, ResponseError

from kmserver.stores.redis.batcher import Batcher, Command
from kmserver.stores.redis.replication import run_and_wait

_REPLICA_ERRORS = ("READONLY", "MASTERDOWN")


class Standalone:
    def __init__(self, client: Redis, wait_replicas: int) -> None:
        self.is_misdirected = False
        self._client = client
        self._wait_replicas = wait_replicas
        self._batcher = Batcher(self._send)

    def execute(self, command: Command) -> Awaitable[Any]:
        return self._batcher.submit(None, command)

    def pubsub(self) -> PubSub:
        return self._client.pubsub()

    async def check_subscription(self, pubsub: PubSub) -> None:
        if self.is_misdirected:
            raise ConnectionError("this server is no longer the master")

    async def memory_info(self) -> list[dict[str, Any]]:
        return [await self._client.info("memory")]

    async def aclose(self) -> None:
        await self._batcher.aclose()
        await self._client.aclose()

    async def _send(self, node: None, commands: list[Command]) -> list[Any]:
        return await run_and_wait(self._pipeline, commands, self._wait_replicas)

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command.words)
        replies: list[Any] = await pipeline.execute(raise_on_error=False)
        for reply in replies:
            if isinstance(reply, ResponseError) and _is_misdirected(reply):
                self.is_misdirected = True
        return replies


def _is_misdirected(error: ResponseError) -> bool:
    """Whether a replica sent this, as after a failover behind one address, or a Cluster's node."""
    # Redis 6 wraps a script's error in another, so the code may be only in the text.
    text = f"{error.status_code} {error}"
    return isinstance(error, MovedError) or any(code in text for code in _REPLICA_ERRORS)
