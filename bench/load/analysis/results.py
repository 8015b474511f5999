"""All that a run has measured, by stage and over time."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from bench.load.analysis.events import Event, Lag
from bench.load.analysis.stats import Stats
from bench.load.plan import Plan

_WARM_UP_SHARE = 0.2
_MAX_WARM_UP_SECONDS = 30
_MAX_INTERVALS = 60


class Sample(NamedTuple):
    second: float
    cpu_seconds: float
    memory_mb: float


class Stage:
    """One step of the ramp. Its statistics leave out a warm-up."""

    def __init__(self, users: int, start: float, seconds: float) -> None:
        self.users = users
        self.start = start
        self.warmed_up = start + min(_WARM_UP_SHARE * seconds, _MAX_WARM_UP_SECONDS)
        self.end = start + seconds
        self.stats = Stats()
        self.by_name = defaultdict[str, Stats](Stats)

    @property
    def throughput(self) -> float:
        """Answers a second."""
        return self.stats.answers / (self.end - self.warmed_up)

    @property
    def throughput_per_user(self) -> float:
        return self.throughput / self.users


class Results:
    """Times are seconds from the start of the first stage."""

    def __init__(self, plan: Plan) -> None:
        length = plan.stage_seconds
        self.plan = plan
        self.seconds = plan.seconds
        self.stages = [Stage(users, at * length, length) for at, users in enumerate(plan.stages)]
        self.interval_seconds = math.ceil(plan.seconds / _MAX_INTERVALS)
        self.intervals = defaultdict[int, Stats](Stats)
        self.total = Stats()
        self.failures = Counter[tuple[str, str]]()  # by the call's name, and the error
        self.samples = defaultdict[str, list[Sample]](list)  # by server process
        self.logged_tracebacks: int | None = None  # None if the log is out of reach
        self.abort_reason: str | None = None

    def add(self, event: Event, second: float) -> None:
        if not 0 <= second < self.seconds:
            return
        stage = self.stages[int(second // self.plan.stage_seconds)]
        all_stats = [self.total, self.intervals[int(second // self.interval_seconds)]]
        if second >= stage.warmed_up:
            all_stats.append(stage.stats)
        if isinstance(event, Lag):
            for stats in all_stats:
                stats.lag.add(event.ms)
            return
        if second >= stage.warmed_up:
            all_stats.append(stage.by_name[event.name])
        for stats in all_stats:
            stats.add(event)
        if event.error:
            self.failures[event.name, event.error] += 1

    def end_early(self, second: float, reason: str | None = None) -> None:
        """End early, and keep the stages that have a second or more of data.

        A `reason` says what went wrong, and fails the run.
        """
        self.seconds, self.abort_reason = min(second, self.seconds), reason
        self.stages = [stage for stage in self.stages if stage.warmed_up + 1 <= second]
        for stage in self.stages:
            stage.end = min(stage.end, second)
