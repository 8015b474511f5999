"""The long-lived parts that operations work with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kmserver.ai.pool import SearchPool
from kmserver.settings import Settings


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.pool = SearchPool(settings.ai_threads)
        self.draining = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            self.pool.close()

    def drain(self) -> None:
        """Prepare to stop: calls under way may finish."""
        self.draining = True
