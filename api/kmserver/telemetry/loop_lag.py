"""Measures event-loop lag: how late a timer fires."""

import asyncio
from time import monotonic

from kmserver.telemetry import metrics

_INTERVAL_SECONDS = 0.1


async def watch_loop_lag() -> None:
    while True:
        due = monotonic() + _INTERVAL_SECONDS
        await asyncio.sleep(_INTERVAL_SECONDS)
        metrics.LOOP_LAG.observe(max(0, monotonic() - due))
