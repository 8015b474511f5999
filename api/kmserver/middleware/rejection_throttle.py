"""Sends only a few 429 and 503 responses in each iteration of the event loop.

Callers who are refused often ask again at once. Taking them a few at a time keeps the iterations
short, and with them every call that needs several, as a room's do.
"""

import asyncio

from kmserver.problems import RETRY_STATUSES

_AT_A_TIME = 4

# Apart, so that those who are past their own limits hold up nobody else's refusal.
_GATES = {status: asyncio.Semaphore(_AT_A_TIME) for status in RETRY_STATUSES}


async def throttle_rejection(status: int) -> None:
    if gate := _GATES.get(status):
        async with gate:
            await asyncio.sleep(0)
