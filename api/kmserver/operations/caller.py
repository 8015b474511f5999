"""What an operation knows of whoever called it."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

from starlette.requests import HTTPConnection

from kmserver.ai.job import Preemptible, Search, Searched
from kmserver.middleware import accounting
from kmserver.middleware.api_keys import KEY_HEADER
from kmserver.middleware.clients import Client
from kmserver.middleware.context import RequestContext, Transport
from kmserver.operations.search_turns import SearchTurns
from kmserver.problems import DisconnectedError, ProblemError, shutting_down
from kmserver.rooms.streams.stream import Stream
from kmserver.services import Services

T = TypeVar("T")


SlowKind = Literal["search", "poll"]


@dataclass
class Caller:
    """One request or message. `disconnected` returns when its connection is lost.

    A transport that can push passes a list of `streams`, and serves those that are added to it.
    One that limits slow calls passes `admit_slow`, which raises to refuse one.
    """

    services: Services
    transport: Transport
    context: RequestContext
    connection: HTTPConnection
    disconnected: Callable[[], Awaitable[object]]
    streams: list[Stream] | None = None
    admit_slow: Callable[[SlowKind], None] = field(default=lambda kind: None)
    search_turns: SearchTurns | None = None  # a socket's, which all its messages share

    @property
    def client(self) -> Client:
        return self.context.client

    async def account(self, operation: str, room: object, work: Callable[[], Awaitable[T]]) -> T:
        call = accounting.Call(operation, self.transport, self.context, room)
        return await accounting.account(call, self.services.limits, work)

    @property
    def lacks_key(self) -> bool:
        return self.services.settings.require_api_key and self.client.kind != "key"

    def require_key(self) -> None:
        if self.lacks_key:
            detail = f"this server needs an API key for this call, in the header {KEY_HEADER}"
            raise ProblemError("bad_api_key", detail)

    def begin_slow(self, kind: SlowKind) -> None:
        self.admit_slow(kind)
        accounting.CURRENT_CALL.get().kind = kind

    async def search(self, search: Search[T] | Preemptible[T], time_ms: float) -> Searched[T]:
        """Run a search on the pool, within the client's limit and for as long as it is there."""
        self.begin_slow("search")
        if not self.search_turns:
            self.search_turns = SearchTurns(self.services.limits.searches, self.client)
        async with self.search_turns.take():
            if self.services.closing:
                raise shutting_down()
            return await self.while_connected(self.services.pool.run(search, time_ms))

    async def run_sliced(self, work: Generator[None, None, T]) -> T:
        """Time slicing: run `work` to its end, and let other calls in wherever it yields."""
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            await asyncio.sleep(0)
            await self.client.loop_time.turn()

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
