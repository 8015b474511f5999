"""A client's share of the event loop: a token bucket of time, and a queue for who overdraws it.

The time is the clock's and not the CPU's, since on a starved machine that is how long the others
wait. Work is charged wherever it runs, but waits out a debt only where it holds nothing that
others need.
"""

import asyncio
import types
from collections.abc import Awaitable, Callable, Generator
from itertools import islice
from time import monotonic, perf_counter
from typing import Any, TypeVar

from kmserver.telemetry import metrics

T = TypeVar("T")

BURST_SECONDS = 0.01

_WOKEN_AN_ITERATION = 16


class LoopBudget:
    def __init__(self, share: float | None) -> None:
        """`share` is the part of each second that the client may use. None allows all."""
        self._share = share
        self._balance = BURST_SECONDS
        self._refilled_at = monotonic()
        self._queue: list[asyncio.Event] = []
        self._is_waking = False
        self._one_step = asyncio.Lock()

    @property
    def debt_seconds(self) -> float:
        self._refill()
        return max(0, -self._balance)

    @property
    def is_available(self) -> bool:
        return not self._queue and (self._balance > 0 or not self.debt_seconds)

    def charge(self, seconds: float) -> None:
        if self._share:
            self._refill()
            # No step of ours takes a whole burst. A garbage collection may, but is nobody's fault.
            self._balance -= min(seconds, BURST_SECONDS)

    async def turn(self) -> None:
        """Wait until the debt is paid, and those who came earlier have gone."""
        if self.is_available:
            return
        self._queue.append(woken := asyncio.Event())
        if not self._is_waking:
            self._is_waking = True
            asyncio.get_running_loop().call_soon(self._wake_some)
        try:
            # One that was woken just before this may have spent all that there was.
            while await woken.wait() and (self._queue[0] is not woken or self._balance < 0):
                woken.clear()
        finally:
            self._queue.remove(woken)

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
                if self._balance < -BURST_SECONDS and self.debt_seconds > BURST_SECONDS:
                    yield from self._pace().__await__()
            except BaseException as error:
                resume, value = steps.throw, error

    async def _pace(self) -> None:
        """One step an iteration, for calls that were let in while cheap and then turn out dear."""
        async with self._one_step:
            await asyncio.sleep(0)

    def _refill(self) -> None:
        now = monotonic()
        earned = (now - self._refilled_at) * (self._share or 0)
        self._balance, self._refilled_at = min(BURST_SECONDS, self._balance + earned), now

    def _wake_some(self) -> None:
        loop = asyncio.get_running_loop()
        self._is_waking = bool(self._queue)
        if not (self._queue and self._share):
            return
        if debt := self.debt_seconds:
            delay = max(debt / self._share, 0.001)  # uvloop's timers count milliseconds
            metrics.THROTTLED_SECONDS.inc(delay)
            loop.call_later(delay, self._wake_some)
        else:
            for woken in islice(self._queue, _WOKEN_AN_ITERATION):
                woken.set()
            loop.call_soon(self._wake_some)  # after their tasks have run, and been charged
