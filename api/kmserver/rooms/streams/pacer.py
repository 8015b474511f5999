"""Spreads a fan-out over several iterations of the event loop, so that other calls get a turn."""

import asyncio
from collections.abc import Callable
from itertools import islice

_CALLS_AN_ITERATION = 32


class Pacer:
    def __init__(self) -> None:
        self._due: dict[Callable[[], None], None] = {}  # an ordered set

    def call_soon(self, callback: Callable[[], None]) -> None:
        """Queue the callback, unless it is queued already."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._run_some)
        self._due[callback] = None

    def _run_some(self) -> None:
        for callback in list(islice(self._due, _CALLS_AN_ITERATION)):
            del self._due[callback]
            callback()
        if self._due:
            asyncio.get_running_loop().call_soon(self._run_some)
