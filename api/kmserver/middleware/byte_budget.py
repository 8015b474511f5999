"""A weighted semaphore over the bytes of the messages that are being answered."""

import asyncio


class ByteBudget:
    def __init__(self, capacity: float) -> None:
        self._free = capacity
        self._in_order = asyncio.Lock()
        self._released: asyncio.Future[None] | None = None  # an idle Event takes 800 bytes

    async def acquire(self, size: int) -> None:
        async with self._in_order:
            while self._free < size:
                self._released = asyncio.get_running_loop().create_future()
                await self._released
            self._free -= size

    def release(self, size: int) -> None:
        self._free += size
        if self._released and not self._released.done():
            self._released.set_result(None)
