"""Bounds the reads that one iteration of the event loop takes in, from all clients together.

A crowd's requests would otherwise all begin in one iteration. It would last for seconds, and the
calls under way would miss their deadlines with the store's reply lying unread.
"""

import asyncio
from collections import deque

READS_AN_ITERATION = 32


class ReadPacer:
    def __init__(self) -> None:
        self._reads = 0
        self._waiting: deque[asyncio.Event] = deque()

    def enter(self) -> asyncio.Event | None:
        """None lets a read be parsed now. Otherwise its turn comes when the event is set."""
        if self._reads < READS_AN_ITERATION:
            self._count_read()
            return None
        self._waiting.append(turn := asyncio.Event())
        return turn

    def _count_read(self) -> None:
        if not self._reads:
            asyncio.get_running_loop().call_soon(self._begin_iteration)
        self._reads += 1

    def _begin_iteration(self) -> None:
        self._reads = 0
        for _ in range(min(len(self._waiting), READS_AN_ITERATION)):
            self._waiting.popleft().set()
            self._count_read()
