"""Holds back news of a room until Redis's replicas have it.

A room is published before WAIT returns. Passed on as it came, it would show on streams, and
would answer a retry, while a failover could still undo it. So a message only prompts a read.
"""

import asyncio
from collections.abc import Awaitable, Callable

from kmserver.stores.redis.tasks import cancel
from kmserver.stores.store import StoreError, report

_RETRY_SECONDS = 0.5


class Relay:
    def __init__(
        self, load: Callable[[str], Awaitable[bytes | None]], deliver: Callable[[str, bytes], None]
    ) -> None:
        self._load = load
        self._deliver = deliver
        self._stale: set[str] = set()  # written since their read began
        self._readers: dict[str, asyncio.Task[None]] = {}

    def published(self, id: str, stored: bytes) -> None:
        self._stale.add(id)
        if id not in self._readers or self._readers[id].done():
            self._readers[id] = asyncio.create_task(self._read(id))

    def forget(self, id: str) -> None:
        self._stale.discard(id)
        if reader := self._readers.pop(id, None):
            reader.cancel()

    async def aclose(self) -> None:
        await cancel(*self._readers.values())

    async def _read(self, id: str) -> None:
        while id in self._stale:
            self._stale.remove(id)
            try:
                stored = await self._load(id)
            except StoreError as error:
                report(error)
                self._stale.add(id)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            self._deliver(id, stored or b"")  # for a room that is gone, the listener reads again
