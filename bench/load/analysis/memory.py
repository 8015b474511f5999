"""Whether a process's memory stays flat."""

import itertools
import statistics
from typing import NamedTuple

from bench.load.analysis.results import Results, Sample

_MIN_SAMPLES = 3


class Trend(NamedTuple):
    """The ends of the least-squares line through the second half of a run."""

    seconds: tuple[float, float]
    memory_mb: tuple[float, float]

    @property
    def growth_mb(self) -> float:
        return self.memory_mb[1] - self.memory_mb[0]


def trend(samples: list[Sample], seconds: float) -> Trend | None:
    """The first half is left for tables and caches to fill. None if there is too little to fit."""
    start = seconds / 2
    late = [sample for sample in samples if sample.second >= start]
    if len(late) < _MIN_SAMPLES or late[-1].second - late[0].second < start / 2:
        return None
    slope, intercept = statistics.linear_regression(
        [sample.second for sample in late], [sample.memory_mb for sample in late]
    )
    return Trend((start, seconds), (intercept + slope * start, intercept + slope * seconds))


def memory_headline(results: Results) -> str:
    """Of several processes, the worst."""
    processes = results.samples.values()
    lines = [line for samples in processes if (line := trend(samples, results.seconds))]
    if not lines:
        return "The server's memory was read too seldom to show a trend."
    peak = max(sample.memory_mb for samples in processes for sample in samples)
    growth = max(line.growth_mb for line in lines)
    return f"Memory peaked at {peak:.0f} MB, and changed by {growth:+.1f} MB in the second half."


def restarts(samples: list[Sample]) -> int:
    """A restart would hide a leak, as would an address that several processes answer in turn."""
    return sum(new.cpu_seconds < old.cpu_seconds for old, new in itertools.pairwise(samples))
