"""All that a run has measured, by stage and over time."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from bench.load.driver.journal import Call, Lag
from bench.load.driver.options import Plan
from bench.load.driver.tally import Tally

_SETTLING_SHARE = 0.2
_LONGEST_SETTLING_SECONDS = 30
_MOST_MOMENTS = 60


class Sample(NamedTuple):
    second: float
    cpu_seconds: float
    memory_mb: float


class Stage:
    """One number of users. Its figures leave out its first seconds, while the new ones settle."""

    def __init__(self, users: int, start: float, seconds: float) -> None:
        self.users = users
        self.start = start
        self.settled = start + min(_SETTLING_SHARE * seconds, _LONGEST_SETTLING_SECONDS)
        self.end = start + seconds
        self.tally = Tally()
        self.by_name = defaultdict[str, Tally](Tally)

    @property
    def answers_a_second(self) -> float:
        return self.tally.answers / (self.end - self.settled)

    @property
    def pace(self) -> float:
        """Answers a second for each user."""
        return self.answers_a_second / self.users


class Results:
    """Times are seconds from the start of the first stage."""

    def __init__(self, plan: Plan) -> None:
        length = plan.stage_seconds
        self.plan = plan
        self.seconds = plan.seconds
        self.stages = [Stage(users, at * length, length) for at, users in enumerate(plan.stages)]
        self.moment_seconds = math.ceil(plan.seconds / _MOST_MOMENTS)
        self.moments = defaultdict[int, Tally](Tally)
        self.total = Tally()
        self.failures = Counter[tuple[str, str]]()  # by the call's name, and the error
        self.samples = defaultdict[str, list[Sample]](list)  # by server process
        self.logged_faults: int | None = None  # None if the log is out of reach
        self.cut_short: str | None = None  # the reason

    def add(self, entry: Call | Lag, second: float) -> None:
        if not 0 <= second < self.seconds:
            return
        stage = self.stages[int(second // self.plan.stage_seconds)]
        tallies = [self.total, self.moments[int(second // self.moment_seconds)]]
        if second >= stage.settled:
            tallies.append(stage.tally)
        if isinstance(entry, Lag):
            for tally in tallies:
                tally.lag.add(entry.ms)
            return
        if second >= stage.settled:
            tallies.append(stage.by_name[entry.name])
        for tally in tallies:
            tally.add(entry)
        if entry.error:
            self.failures[entry.name, entry.error] += 1

    def cut(self, second: float, reason: str | None = None) -> None:
        """End early, and keep the stages that have a second or more of figures.

        A `reason` says what went wrong, and fails the run.
        """
        self.seconds, self.cut_short = min(second, self.seconds), reason
        self.stages = [stage for stage in self.stages if stage.settled + 1 <= second]
        for stage in self.stages:
            stage.end = min(stage.end, second)
