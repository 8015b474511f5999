"""A weighted semaphore over the bytes of the messages that are being answered."""

import asyncio


class ByteBudget:
    def __init__(self, capacity: float) -> None:
        self._free = capacity
        self._in_order = asyncio.Lock()
        self._released = asyncio.Event()

    async def acquire(self, size: int) -> None:
        async with self._in_order:
            while self._free < size:
                self._released.clear()
                await self._released.wait()
            self._free -= size

    def release(self, size: int) -> None:
        self._free += size
        self._released.set()
