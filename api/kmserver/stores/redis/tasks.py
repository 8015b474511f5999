"""Ends the background tasks that call redis-py."""

import asyncio
from typing import Any

_REPEAT_SECONDS = 0.5


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    """Repeats itself: redis-py uses `wait_for`, which on Python 3.11 can swallow a cancellation."""
    outcomes = asyncio.gather(*tasks, return_exceptions=True)
    while not outcomes.done():
        for task in tasks:
            task.cancel()
        await asyncio.wait([outcomes], timeout=_REPEAT_SECONDS)
