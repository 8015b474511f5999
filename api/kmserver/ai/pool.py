"""The threads that searches run on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from kmcore import Cancel

T = TypeVar("T")

Search = Callable[[float, Cancel], T]
"""Takes the milliseconds that it may use, and the flag that stops it sooner."""

_LAST_CALL_SECONDS = 0.005  # what a search still gets when the queue has eaten its time
_FAIR_WAIT = 0.1  # the share of its time that a search may lose without counting as degraded


class Searched(NamedTuple, Generic[T]):
    answer: T
    elapsed_ms: float
    degraded: bool


class SearchPool:
    """Runs searches in order of arrival. A search's time runs while it waits, too."""

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "search")
        self._last_call = ThreadPoolExecutor(1, "late-search")

    async def run(self, search: Search[T], time_ms: float) -> Searched[T]:
        """Run `search`. Cancelling the call stops it, and frees its thread."""
        arrived = monotonic()
        deadline = arrived + time_ms / 1000
        cancel = Cancel()

        def work() -> Searched[T]:
            started = monotonic()
            seconds = max(deadline - started, min(_LAST_CALL_SECONDS, deadline - arrived))
            answer = search(seconds * 1000, cancel)
            ended = monotonic()
            waited = started - arrived > max(_FAIR_WAIT * time_ms / 1000, _LAST_CALL_SECONDS)
            # A search may stop a little early, rather than begin a depth that it can't finish.
            wanted_more = ended - started >= seconds / 2
            return Searched(answer, round((ended - arrived) * 1000, 3), waited and wanted_more)

        job = self._threads.submit(work)
        outcome = asyncio.wrap_future(job)
        try:
            await asyncio.wait([outcome], timeout=max(time_ms / 1000, _LAST_CALL_SECONDS))
            if job.cancel():  # it is still queued, behind searches with later deadlines
                outcome = asyncio.wrap_future(self._last_call.submit(work))
            return await outcome
        finally:
            cancel.set()
            outcome.cancel()

    def close(self) -> None:
        for threads in (self._threads, self._last_call):
            threads.shutdown(cancel_futures=True)
