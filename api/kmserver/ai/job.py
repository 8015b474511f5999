"""A search, from its arrival at the pool to its answer."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from kmcore import Cancel
from kmcore.budget import SearchControl
from kmcore.slicing import Sliced
from kmserver.ai.scheduler import Slot
from kmserver.telemetry import metrics

T = TypeVar("T")

Search = Callable[[float, Cancel | None], T]
"""Takes the milliseconds that it may use, and the flag that stops it sooner."""

# A search counts as degraded when it has lost more than both of these.
_FAIR_LOSS = 0.1  # of its time
_FAIR_LOSS_SECONDS = 0.005


@dataclass(frozen=True)
class Preemptible(Generic[T]):
    """A search of many `steps`, as a review is, which can give up its thread between them."""

    begin: Callable[[float, Cancel], Sliced[T]]
    steps: int


class Searched(NamedTuple, Generic[T]):
    answer: T
    elapsed_ms: float
    degraded: bool


@dataclass(eq=False, kw_only=True)
class Job(Slot):
    search: Search[Any] | Preemptible[Any]
    control: SearchControl = field(default_factory=SearchControl)
    outcome: Future[Any] = field(default_factory=Future)
    was_preempted: bool = False
    _tightest_due: float = math.inf  # what it did in a hurry stays done, though the hurry passes

    @property
    def steps(self) -> int:
        return self.search.steps if isinstance(self.search, Preemptible) else 0

    def follow_due(self) -> None:
        """Pass the schedule on to the search. One that was preempted has no time left to move."""
        if not self.was_preempted:
            self._tightest_due = min(self._tightest_due, self.due)
            self.control.finish_within((self.due - monotonic()) * 1000)

    @cached_property
    def slices(self) -> Sliced[Searched[Any]]:
        """The search, begun by the first thread to ask, and resumed by any."""
        started, wanted = self.started, self.deadline - self.arrived
        metrics.SEARCH_WAIT.observe(started - self.arrived)
        time_ms = max(self.deadline - started, min(self.floor, wanted / 2)) * 1000
        try:
            if isinstance(self.search, Preemptible):
                answer = yield from self.search.begin(time_ms, self.control)
            else:
                answer = self.search(time_ms, self.control)
        finally:
            metrics.SEARCH_NODES.inc(self.control.nodes)
        lost = wanted - (self._tightest_due - started)
        ran_out = self.control.timed_out or self.was_preempted
        cut_short = ran_out and lost > max(_FAIR_LOSS * wanted, _FAIR_LOSS_SECONDS)
        elapsed_ms = round((monotonic() - self.arrived) * 1000, 3)
        return Searched(answer, elapsed_ms, cut_short)
