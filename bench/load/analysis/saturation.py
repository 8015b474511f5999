"""Finds the load at which the server no longer keeps up."""

from typing import NamedTuple

from bench.load.analysis.results import Results, Stage
from bench.load.outcomes import Kind
from bench.load.plan import Plan

_MIN_SHARE_OF_THROUGHPUT = 2 / 3
_MIN_BASELINE_ANSWERS = 100  # fewer are too much a matter of chance
_MAX_LAG_MS = 50


class Saturation(NamedTuple):
    strain: dict[Stage, str]  # each stage that did not keep up, and why
    first: Stage | None  # the lightest from which every load has a strained stage
    held: list[Stage]  # those with fewer users than that


def definition(plan: Plan) -> str:
    return (
        f"A stage is strained if over {plan.max_shed:g}% of its calls are shed or fail, if p99 is "
        f"over {plan.max_search_ms:g} ms for searches or {plan.max_quick_ms:g} ms for other calls, "
        "or if each user gets under two thirds of the answers that they got in a lighter stage. "
        "The server saturates at the lightest load from which every load has a strained stage."
    )


def find_saturation(results: Results) -> Saturation:
    stages = results.stages
    strain = {stage: why for stage in stages if (why := _strain(stage, results))}
    strained_loads = {stage.users for stage in strain}  # a load may come twice, to test recovery
    most_held = max({stage.users for stage in stages} - strained_loads, default=0)
    beyond = [stage for stage in stages if stage.users > most_held]
    first = min(
        (stage for stage in beyond if stage in strain), key=lambda stage: stage.users, default=None
    )
    return Saturation(strain, first, [stage for stage in stages if stage not in beyond])


def should_stop_early(results: Results, second: float) -> bool:
    """It takes two strained stages in a row, since one can be a hiccup."""
    plan = results.plan
    last_two = [stage for stage in results.stages if stage.end <= second][-2:]
    return (
        plan.ends_when_saturated
        and sum(bool(_strain(stage, results)) for stage in last_two) == 2
        and last_two[-1].users >= plan.min_users
    )


def headline(results: Results, saturation: Saturation) -> str:
    first = saturation.first
    best = max(saturation.held, key=lambda stage: stage.users, default=None)
    held = best and f"{_users(best)}, at {best.throughput:,.0f} answers a second"
    if not results.stages:
        return "The run ended before any stage was measured."
    if not first:
        return f"The server did not saturate. It held {held}."
    after = f"It held {held}." if held else "It held no stage."
    return f"The server saturates at {_users(first)}: {saturation.strain[first]}. {after}"


def remarks(results: Results) -> list[str]:
    """What else a reader should know before trusting or using the headline."""
    stages = sorted(results.stages, key=lambda stage: stage.users)
    found = [f"The run was cut short: {results.abort_reason}"] if results.abort_reason else []
    if degraded := [each for each in stages if (each.stats.degraded_percent or 0) > 50]:
        found.append(f"From {_users(degraded[0])}, load cuts most searches short.")
    if shed := [each for each in stages if (each.stats.shed_percent or 0) > 1]:
        found.append(f"From {_users(shed[0])}, over 1% of calls are shed.")
    if late := [s for s in stages if (s.stats.lag.percentile(99) or 0) > _MAX_LAG_MS]:
        found.append(
            f"At {_users(late[0])} the generator itself ran over {_MAX_LAG_MS} ms late, "
            "so the server may be better than it seems. Give Locust cores of its own, "
            "with --url and --processes."
        )
    return found


def _strain(stage: Stage, results: Results) -> str | None:
    stats, plan = stage.stats, results.plan
    shed, failed = stats.shed_percent or 0, stats.failed_percent or 0
    if shed + failed > plan.max_shed:
        return f"{shed + failed:.1f}% of calls {'failed or were' if failed else 'were'} shed"
    if not stats.answers:
        return "no call was answered"
    for kind, calls, limit in [
        (Kind.SEARCH, "searches", plan.max_search_ms),
        (Kind.QUICK, "calls that do not search", plan.max_quick_ms),
    ]:
        if (p99 := stats.ms(kind, 99) or 0) > limit:
            return f"p99 of {calls} was {p99:,.0f} ms"
    rates = [
        other.throughput_per_user
        for other in results.stages
        if other.users < stage.users and other.stats.answers >= _MIN_BASELINE_ANSWERS
    ]
    if rates and (share := stage.throughput_per_user / max(rates)) < _MIN_SHARE_OF_THROUGHPUT:
        return f"each user got {share:.0%} of the answers of a lighter stage"
    return None


def _users(stage: Stage) -> str:
    return f"{stage.users:,} user{'s' * (stage.users != 1)}"
