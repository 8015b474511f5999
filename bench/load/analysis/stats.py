"""Outcome counts and latency histograms, in memory that does not grow with the run."""

from collections import Counter, defaultdict

import numpy as np

from bench.load.analysis.events import Call
from bench.load.outcomes import Kind, Outcome


class Histogram(Counter[float]):
    """Milliseconds, in buckets of three significant digits.

    Locust's own statistics keep two, by which a p99 of 104 ms would meet a limit of 100.
    """

    def add(self, ms: float) -> None:
        self[float(f"{ms:.3g}")] += 1

    def percentile(self, percent: int) -> float | None:
        """By the nearest-rank method."""
        if not self:
            return None
        times, counts = zip(*self.items(), strict=True)
        return float(np.percentile(times, percent, weights=counts, method="inverted_cdf"))


class Stats:
    def __init__(self) -> None:
        self.outcomes = Counter[Outcome]()
        self.times = defaultdict[Kind, Histogram](Histogram)
        self.lag = Histogram()

    def add(self, call: Call) -> None:
        self.outcomes[call.outcome] += 1
        times = self.times[call.kind]
        if call.ms is not None:
            times.add(call.ms)

    @property
    def calls(self) -> int:
        return self.outcomes.total()

    @property
    def answers(self) -> int:
        return self.outcomes[Outcome.OK] + self.outcomes[Outcome.DEGRADED]

    @property
    def shed_percent(self) -> float | None:
        return _percent(self.outcomes[Outcome.SHED], self.calls)

    @property
    def failed_percent(self) -> float | None:
        return _percent(self.outcomes[Outcome.FAILED], self.calls)

    @property
    def degraded_percent(self) -> float | None:
        """Of the searches that were answered, since no other call can be degraded."""
        searches = self.times.get(Kind.SEARCH, Histogram()).total()
        return _percent(self.outcomes[Outcome.DEGRADED], searches)

    def ms(self, kind: Kind, percent: int) -> float | None:
        return self.times[kind].percentile(percent) if kind in self.times else None


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
