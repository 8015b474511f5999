"""Samples Redis's memory in the background, so that /metrics never waits for the store."""

import asyncio
import contextlib

from kmserver.stores.redis.discovery import Discovery
from kmserver.telemetry import metrics

_PERIOD_SECONDS = 2
_TIMEOUT_SECONDS = 3


async def sample_memory(discovery: Discovery) -> None:
    while True:
        # An outage is reported by the calls that it fails, and an access list may forbid INFO.
        with contextlib.suppress(Exception):
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                deployment = await discovery.deployment()
                masters = await deployment.memory_info()
            metrics.STORE_MEMORY.set(
                max(info["used_memory"] / (info["maxmemory"] or float("inf")) for info in masters)
            )
        await asyncio.sleep(_PERIOD_SECONDS)
