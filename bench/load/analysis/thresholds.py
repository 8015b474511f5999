"""Checks the results against the plan's thresholds."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from bench.load.analysis.memory import restarts, trend
from bench.load.analysis.results import Results
from bench.load.analysis.saturation import Saturation
from bench.load.analysis.stats import Stats
from bench.load.outcomes import Kind, Outcome

_Measure = Callable[[Stats], float | None]


class Check(NamedTuple):
    title: str
    measured: str
    limit: str
    option: str  # the one that sets the limit, if any does
    passed: bool


def check_all(results: Results, saturation: Saturation) -> list[Check]:
    checks = [*_calls(results, saturation), *_memory(results)]
    if results.logged_tracebacks is not None:
        checks.append(_at_most("faults in the server's log", results.logged_tracebacks, 0))
    if results.abort_reason:
        ran, planned = f"{results.seconds:.0f} s", f"{results.plan.seconds:.0f} s"
        checks.append(Check("length of the run", ran, planned, "", passed=False))
    return checks


def _calls(results: Results, saturation: Saturation) -> Iterator[Check]:
    plan, total = results.plan, results.total
    held = max((stage.users for stage in saturation.held), default=0)
    wanted = f"at least {plan.min_users:,}"
    yield Check("users held", f"{held:,}", wanted, "--min-users", held >= plan.min_users)
    failed = _at_most("failed calls", total.failed_percent, plan.max_failed, "%", "--max-failed")
    yield failed._replace(measured=f"{total.outcomes[Outcome.FAILED]:,} of {total.calls:,}")

    # A ramp is meant to go past saturation, so these hold only up to the load that was asked for.
    required = min(users for users in plan.stages if users >= plan.min_users)
    stages = [stage for stage in results.stages if stage.users <= required]
    limits: list[tuple[str, _Measure, float | None, str, str]] = [
        ("shed calls", attrgetter("shed_percent"), plan.max_shed, "%", "--max-shed"),
        ("degraded", attrgetter("degraded_percent"), plan.max_degraded, "%", "--max-degraded"),
        ("p99 of searches", _p99(Kind.SEARCH), plan.max_search_ms, " ms", "--max-search-ms"),
        ("p99 of other calls", _p99(Kind.QUICK), plan.max_quick_ms, " ms", "--max-quick-ms"),
    ]
    for title, measure, limit, unit, option in limits:
        values = [(value, s.users) for s in stages if (value := measure(s.stats)) is not None]
        if values and limit is not None:
            worst, users = max(values)
            check = _at_most(title, worst, limit, unit, option)
            yield check._replace(measured=f"{check.measured}, with {users:,} users")


def _memory(results: Results) -> Iterator[Check]:
    plan = results.plan
    for name, samples in results.samples.items():
        peak = max((sample.memory_mb for sample in samples), default=None)
        yield _at_most(f"peak memory of {name}", peak, plan.max_memory_mb, " MB", "--max-memory-mb")
        if plan.soak:
            line = trend(samples, results.seconds)
            title, growth = f"growth of {name} in the second half", line and line.growth_mb
            yield _at_most(title, growth, plan.max_growth_mb, " MB", "--max-growth-mb")
            yield _at_most(f"restarts of {name}", restarts(samples), 0)


def _p99(kind: Kind) -> _Measure:
    return lambda stats: stats.ms(kind, 99)


def _at_most(
    title: str, value: float | None, limit: float, unit: str = "", option: str = ""
) -> Check:
    """What could not be measured has not been met."""
    measured = "not measured" if value is None else f"{round(value, 1) + 0:g}{unit}"
    passed = value is not None and value <= limit
    return Check(title, measured, f"at most {limit:g}{unit}", option, passed)
