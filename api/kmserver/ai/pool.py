"""The threads that searches run on."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic, sleep
from typing import Any, TypeVar

from kmserver.ai.job import Job, Preemptible, Search, Searched
from kmserver.ai.scheduler import Scheduler
from kmserver.problems import ProblemError, shutting_down
from kmserver.telemetry import metrics

T = TypeVar("T")

# Reviews that are longer than this outlast their floor, and each holds megabytes while it waits.
LONG_REVIEW_STEPS = 400
MAX_LONG_REVIEWS = 16

_SECONDS_A_STEP = 80e-6  # what a review spends on a step even when its time is up
_REQUEUE_GRACE_SECONDS = 1  # a preempted review waits as a search of the default time would
_GIL_HOLD_SECONDS = 0.001


class SearchPool:
    """A search's time runs while it waits, and shrinks to make room for those that wait."""

    def __init__(self, threads: int, floor_ms: float, capacity: int) -> None:
        self._scheduler: Scheduler[Job] = Scheduler(threads, floor_ms / 1000, capacity)
        self._changed = threading.Condition()  # guards the schedule
        self._thread_count = threads
        self._is_open = False
        metrics.SEARCH_THREADS.set(threads)
        metrics.SEARCH_QUEUE.set_function(lambda: len(self._scheduler.waiting))
        metrics.SEARCHES_RUNNING.set_function(lambda: len(self._scheduler.running))

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Start the threads. On exit, stop the searches that are left, and join the threads."""
        self._is_open = True
        # The threads help themselves, so that none stands idle while the event loop is busy.
        threads = [
            threading.Thread(target=self._work, name=f"search-{number}", daemon=True)
            for number in range(self._thread_count)
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            with self._changed:
                self._is_open = False
                for job in self._jobs():
                    job.control.set()
                self._changed.notify_all()
            for thread in threads:
                thread.join()

    def run(
        self, search: Search[T] | Preemptible[T], time_ms: float
    ) -> asyncio.Future[Searched[T]]:
        """Queue `search`, or refuse at once. Cancelling the future stops the search."""
        if not self._is_open:
            raise shutting_down()
        now = monotonic()
        job = Job(now, now + time_ms / 1000, search=search)
        # A review that will be late in any case does not go ahead of searches that need not be.
        job.grace = max(0, job.steps * _SECONDS_A_STEP - time_ms / 1000)
        with self._changed:
            if job.steps > LONG_REVIEW_STEPS and self._count_long_reviews() >= MAX_LONG_REVIEWS:
                raise _shed("too many reviews of long games are under way")
            if not self._scheduler.admit(job, now):
                raise _shed("too many searches are waiting to answer in time")
            self._update_deadlines()
            self._changed.notify()
        outcome = asyncio.wrap_future(job.outcome)
        outcome.add_done_callback(partial(self._settle, job))
        return outcome

    def _jobs(self) -> list[Job]:
        return self._scheduler.running + self._scheduler.waiting

    def _count_long_reviews(self) -> int:
        return sum(job.steps > LONG_REVIEW_STEPS for job in self._jobs())

    def _settle(self, job: Job, outcome: asyncio.Future[Searched[Any]]) -> None:
        if outcome.cancelled():
            metrics.SEARCHES["cancelled"].inc()
            job.control.set()
            with self._changed:
                was_waiting = job in self._scheduler.waiting
                self._scheduler.withdraw(job, monotonic())
                self._update_deadlines()
            if was_waiting:
                job.slices.close()
        elif not outcome.exception():
            metrics.SEARCHES["degraded" if outcome.result().degraded else "full"].inc()

    def _update_deadlines(self) -> None:
        for job in self._scheduler.running:
            job.follow_due()

    def _work(self) -> None:
        while job := self._next_job():
            if report := self._run_turn(job):
                with self._changed:  # first, so that the caller's next search finds the thread free
                    self._scheduler.finish(job, monotonic())
                if job.outcome.set_running_or_notify_cancel():
                    report()

    def _next_job(self) -> Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._scheduler.waiting or not self._is_open)
            if not self._scheduler.waiting:
                return None
            job = self._scheduler.start_next(monotonic())
            self._update_deadlines()
            return job

    def _run_turn(self, job: Job) -> Callable[[], None] | None:
        """Run the job until it ends, and say how to report that; or until it is preempted."""
        slept = monotonic()
        try:
            while not job.control.is_set():
                next(job.slices)
                if self._preempt_if_due(job):
                    return None
                # Each step drops the GIL only briefly, so that several reviews would pass it among
                # themselves. A real sleep lets the event loop have it.
                if monotonic() - slept > _GIL_HOLD_SECONDS:
                    sleep(1e-6)
                    slept = monotonic()
        except StopIteration as end:
            return partial(job.outcome.set_result, end.value)
        except Exception as error:
            return partial(job.outcome.set_exception, error)
        job.slices.close()
        return partial(job.outcome.set_exception, shutting_down())  # unheard if it was cancelled

    def _preempt_if_due(self, job: Job) -> bool:
        with self._changed:
            now = monotonic()
            if job.control.is_set() or not self._scheduler.should_preempt(job, now):
                return False
            job.was_preempted = True
            self._scheduler.preempt(job, now, _REQUEUE_GRACE_SECONDS)
            return True


def _shed(detail: str) -> ProblemError:
    metrics.SEARCHES["shed"].inc()
    return ProblemError("overloaded", detail)
