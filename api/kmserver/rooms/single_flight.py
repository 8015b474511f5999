"""Request coalescing: callers who come together share one read of the store."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from kmserver.stores import store_deadline

T = TypeVar("T")

_RESUMED_AN_ITERATION = 32


class SingleFlight(Generic[T]):
    """A caller never joins a read that began before it came, whose answer might be stale."""

    def __init__(self) -> None:
        self._next: asyncio.Task[T] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._resuming = asyncio.Semaphore(_RESUMED_AN_ITERATION)
        self._callers = 0

    async def share(self, read: Callable[[], Awaitable[T]]) -> T:
        if not self._next:
            self._next = asyncio.create_task(self._run(read))
            self._next.add_done_callback(lambda task: task.cancelled() or task.exception())
        self._callers += 1
        try:
            async with store_deadline():
                result = await asyncio.shield(self._next)
            if self._callers > _RESUMED_AN_ITERATION:  # answering them all would hold the loop
                async with self._resuming:
                    await asyncio.sleep(0)
            return result
        finally:
            self._callers -= 1

    async def _run(self, read: Callable[[], Awaitable[T]]) -> T:
        async with self._one_at_a_time:
            self._next = None
            return await read()
