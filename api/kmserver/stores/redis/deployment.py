"""What the store needs from a single server, a Sentinel service and a Cluster alike."""

from collections.abc import Awaitable
from typing import Any, Protocol

from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from kmserver.stores.redis.batcher import Command

# Every client is made with these.
CLIENT_OPTIONS: dict[str, Any] = {
    "retry": Retry(NoBackoff(), 0),  # by default a write whose reply is lost is sent again
    "protocol": 2,  # some proxies speak nothing newer,
    "driver_info": None,  # and know no CLIENT SETINFO
}


class Deployment(Protocol):
    is_misdirected: bool  # the URL has turned out to lead elsewhere, so discover it again

    def execute(self, command: Command) -> Awaitable[Any]:
        """Run a command on its key's master, at most once."""

    def pubsub(self) -> PubSub: ...

    async def check_subscription(self, pubsub: PubSub) -> None:
        """Raise if its node, though it may still answer, no longer gets what is published."""

    async def memory_info(self) -> list[dict[str, Any]]:
        """INFO memory, from each master that answers."""

    async def aclose(self) -> None: ...
