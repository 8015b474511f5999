"""Lets the searches of one batch or WebSocket take turns, where separate calls would be refused."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from kmserver.middleware.clients import Client
from kmserver.middleware.limits import ConcurrencyLimit


class SearchTurns:
    def __init__(self, limit: ConcurrencyLimit, client: Client) -> None:
        self._limit, self._client = limit, client
        self._running = 0
        self._in_order = asyncio.Lock()
        self._one_ended = asyncio.Event()

    @contextlib.asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Waits only for searches of its own. If other calls fill the limit, it refuses."""
        async with self._in_order:
            while self._running and self._limit.is_reached(self._client):
                self._one_ended.clear()
                await self._one_ended.wait()
        with self._limit.acquire(self._client):
            self._running += 1
            try:
                yield
            finally:
                self._running -= 1
                self._one_ended.set()
