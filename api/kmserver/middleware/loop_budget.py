"""A client's share of the event loop: a token bucket of time, and a queue for who overdraws it.

The time is the clock's and not the CPU's, since on a starved machine that is how long the others
wait. Work is charged wherever it runs, but waits only where it holds nothing that others need.
"""

import asyncio
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from functools import partial
from time import monotonic, perf_counter
from typing import Any, TypeVar

from kmserver.telemetry import metrics

T = TypeVar("T")

BURST_SECONDS = 0.01


class LoopBudget:
    def __init__(self, share: float | None) -> None:
        """`share` is the part of each second that the client may use. None allows all."""
        self._share = share
        self._balance = BURST_SECONDS
        self._refilled_at = monotonic()
        self._queue: deque[Callable[[], None]] = deque()
        self._is_queueing = False

    @property
    def debt_seconds(self) -> float:
        self._refill()
        return max(0, -self._balance)

    @property
    def is_available(self) -> bool:
        return not self._is_queueing and (self._balance > 0 or not self.debt_seconds)

    def charge(self, seconds: float) -> None:
        if self._share:
            self._refill()
            # No step of ours takes a whole burst. A garbage collection may, but is nobody's fault.
            self._balance -= min(seconds, BURST_SECONDS)

    def enqueue(self, callback: Callable[[], None]) -> None:
        """Call back in turn, once the debt is paid: at most one in each iteration of the loop."""
        self._queue.append(callback)
        if not self._is_queueing:
            self._is_queueing = True
            asyncio.get_running_loop().call_soon(self._release_next)

    async def turn(self) -> None:
        if not self.is_available:
            released = asyncio.get_running_loop().create_future()
            self.enqueue(partial(_release, released))
            await released

    def call(self, work: Callable[[Any], T], argument: object) -> T:
        """Run plain code at the client's cost."""
        if not self._share:
            return work(argument)
        started = perf_counter()
        try:
            return work(argument)
        finally:
            self.charge(perf_counter() - started)

    async def run(self, work: Callable[..., Awaitable[T]], *arguments: object) -> T:
        """Run a coroutine at the client's cost. Tasks that it starts are not included."""
        awaitable = work(*arguments)
        return await (self._metered(awaitable.__await__()) if self._share else awaitable)

    @types.coroutine
    def _metered(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """`yield from steps`, with each step timed."""
        resume: Callable[[Any], Any] = steps.send
        value = None
        while True:
            try:
                awaited = self.call(resume, value)
            except StopIteration as stop:
                result: T = stop.value
                return result
            try:
                resume, value = steps.send, (yield awaited)
            except BaseException as error:
                resume, value = steps.throw, error

    def _refill(self) -> None:
        now = monotonic()
        earned = (now - self._refilled_at) * (self._share or 0)
        self._balance, self._refilled_at = min(BURST_SECONDS, self._balance + earned), now

    def _release_next(self) -> None:
        loop = asyncio.get_running_loop()
        if not self._queue:
            self._is_queueing = False
        elif self._share and (debt := self.debt_seconds):
            delay = max(debt / self._share, 0.001)  # uvloop's timers count milliseconds
            metrics.THROTTLED_SECONDS.inc(delay)
            loop.call_later(delay, self._release_next)
        else:
            try:
                self._queue.popleft()()
            finally:
                loop.call_soon(self._release_next)  # after the task that this woke has been charged


def _release(waiter: asyncio.Future[None]) -> None:
    if not waiter.done():
        waiter.set_result(None)
