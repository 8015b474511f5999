"""What an operation knows of whoever called it."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from kmserver.ai.pool import Search, Searched
from kmserver.middleware import accounting
from kmserver.middleware.context import RequestContext, Transport
from kmserver.problems import DisconnectedError, shutting_down
from kmserver.rooms.streams.stream import Stream
from kmserver.services import Services

T = TypeVar("T")


@dataclass
class Caller:
    """One request or message. `disconnected` returns when its connection is lost.

    A transport that can push passes a list of `streams`, and serves those that are added to it.
    One that limits slow calls passes `admit_slow`, which raises to refuse one.
    """

    services: Services
    transport: Transport
    context: RequestContext
    disconnected: Callable[[], Awaitable[object]]
    streams: list[Stream] | None = None
    admit_slow: Callable[[], None] = field(default=lambda: None)

    async def account(self, operation: str, work: Callable[[], Awaitable[T]]) -> T:
        limits = self.services.limits
        return await accounting.account(operation, limits, self.transport, self.context, work)

    async def search(self, search: Search[T], time_ms: float, least_ms: float = 0) -> Searched[T]:
        """Run a search on the pool, within the client's limit and for as long as it is there."""
        if self.services.closing:
            raise shutting_down()
        self.admit_slow()
        with self.services.limits.searches.acquire(self.context.client):
            return await self.while_connected(self.services.pool.run(search, time_ms, least_ms))

    async def run_sliced(self, work: Generator[None, None, T]) -> T:
        """Time slicing: run `work` to its end, and let other calls in wherever it yields."""
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            await asyncio.sleep(0)

    async def while_connected(self, work: Awaitable[T]) -> T:
        """Wait for `work`, and cancel it if the caller hangs up."""
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task, self._disconnect], return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                raise DisconnectedError
            return task.result()
        finally:
            task.cancel()

    @cached_property
    def _disconnect(self) -> asyncio.Future[Any]:
        # Made on demand: quick calls, which are most, never pay for watching the connection.
        return asyncio.ensure_future(self.disconnected())
