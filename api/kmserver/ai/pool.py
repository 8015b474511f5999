"""The threads that searches run on."""

import asyncio
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from kmcore import Cancel
from kmcore.budget import SearchControl
from kmserver.ai.scheduler import Scheduler, Slot
from kmserver.problems import ProblemError
from kmserver.telemetry import metrics

T = TypeVar("T")

Search = Callable[[float, Cancel | None], T]
"""Takes the milliseconds that it may use, and the flag that stops it sooner."""

# A search counts as degraded when it has lost more than both of these.
_FAIR_LOSS = 0.1  # of its time
_FAIR_LOSS_SECONDS = 0.005


class Searched(NamedTuple, Generic[T]):
    answer: T
    elapsed_ms: float
    degraded: bool


@dataclass(eq=False, kw_only=True)
class _Job(Slot):
    search: Search[Any]
    tightest_due: float = math.inf  # what it did in a hurry stays done, though the hurry passes
    control: SearchControl = field(default_factory=SearchControl)
    outcome: Future[Any] = field(default_factory=Future)

    def run(self) -> Searched[Any]:
        metrics.SEARCH_WAIT.observe(self.started - self.arrived)
        answer = self.search(max(self.deadline - self.started, self.floor) * 1000, self.control)
        metrics.SEARCH_NODES.inc(self.control.nodes)
        wanted = self.deadline - self.arrived
        lost = wanted - (self.tightest_due - self.started)
        cut_short = self.control.timed_out and lost > max(_FAIR_LOSS * wanted, _FAIR_LOSS_SECONDS)
        elapsed_ms = round((monotonic() - self.arrived) * 1000, 3)
        return Searched(answer, elapsed_ms, cut_short)


class SearchPool:
    """A search's time runs while it waits, and shrinks to make room for those that wait."""

    def __init__(self, threads: int, floor_ms: float, capacity: int) -> None:
        self._scheduler: Scheduler[_Job] = Scheduler(threads, floor_ms / 1000, capacity)
        self._changed = threading.Condition()  # guards the schedule
        metrics.SEARCH_THREADS.set(threads)
        metrics.SEARCH_QUEUE.set_function(lambda: len(self._scheduler.waiting))
        metrics.SEARCHES_RUNNING.set_function(lambda: len(self._scheduler.running))
        # The threads help themselves, so that none stands idle while the event loop is busy.
        for number in range(threads):
            threading.Thread(target=self._work, name=f"search-{number}", daemon=True).start()

    def run(
        self, search: Search[T], time_ms: float, least_ms: float = 0
    ) -> asyncio.Future[Searched[T]]:
        """Queue `search`, or refuse at once. Cancelling the future stops the search.

        `least_ms` is what the search takes however much it is hurried.
        """
        now = monotonic()
        job = _Job(now, now + time_ms / 1000, floor=least_ms / 1000, search=search)
        with self._changed:
            if not self._scheduler.admit(job, now):
                metrics.SEARCHES["shed"].inc()
                raise ProblemError("overloaded", "too many searches are waiting to answer in time")
            self._update_deadlines()
            self._changed.notify()
        outcome = asyncio.wrap_future(job.outcome)
        outcome.add_done_callback(partial(self._settle, job))
        return outcome

    def _settle(self, job: _Job, outcome: asyncio.Future[Searched[Any]]) -> None:
        if outcome.cancelled():
            metrics.SEARCHES["cancelled"].inc()
            job.control.set()
            with self._changed:
                self._scheduler.withdraw(job, monotonic())
                self._update_deadlines()
        elif not outcome.exception():
            metrics.SEARCHES["degraded" if outcome.result().degraded else "full"].inc()

    def _update_deadlines(self) -> None:
        for job in self._scheduler.running:
            job.tightest_due = min(job.tightest_due, job.due)
            job.control.finish_within((job.due - monotonic()) * 1000)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._scheduler.waiting)
                job = self._scheduler.start_next(monotonic())
                self._update_deadlines()
            try:
                report = partial(job.outcome.set_result, job.run())
            except Exception as error:
                report = partial(job.outcome.set_exception, error)
            with self._changed:  # first, so that the caller's next search finds the thread free
                self._scheduler.finish(job, monotonic())
            if job.outcome.set_running_or_notify_cancel():
                report()
