"""Counts of calls and of their times, in memory that does not grow with the run."""

from collections import Counter, defaultdict

from bench.load.calls import Kind, Outcome
from bench.load.driver.journal import Call


class Times:
    """Milliseconds, to three significant digits."""

    def __init__(self) -> None:
        self._counts = Counter[float]()

    def __len__(self) -> int:
        return self._counts.total()

    def add(self, ms: float) -> None:
        self._counts[float(f"{ms:.3g}")] += 1

    def percentile(self, percent: int) -> float | None:
        """The least time that this share of all are within."""
        wanted, seen = percent * len(self), 0
        for ms in sorted(self._counts):
            seen += self._counts[ms]
            if 100 * seen >= wanted:
                return ms
        return None


class Tally:
    def __init__(self) -> None:
        self.outcomes = Counter[Outcome]()
        self.times = defaultdict[Kind, Times](Times)
        self.lag = Times()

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
        return _percent(self.outcomes[Outcome.DEGRADED], len(self.times.get(Kind.SEARCH, ())))

    def ms(self, kind: Kind, percent: int) -> float | None:
        return self.times[kind].percentile(percent) if kind in self.times else None


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
