"""Plots of the calls and of the server's processes as the run went on."""

import itertools
from functools import partial

from matplotlib.axes import Axes

from bench.load.analysis.memory import trend
from bench.load.analysis.results import Results
from bench.load.analysis.stats import Stats
from bench.load.outcomes import Kind, Outcome
from bench.load.report.plot_style import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    RED,
    SKY,
    Plot,
    gaps,
    milliseconds,
    plot,
)

_OUTCOMES = {Outcome.OK: SKY, Outcome.DEGRADED: AMBER, Outcome.SHED: PURPLE, Outcome.FAILED: RED}
_PROCESS_COLOURS = (BLUE, GREEN, AMBER, PURPLE, SKY)
_MAX_CPU_POINTS = 60


def plots_over_time(results: Results) -> list[Plot]:
    if len(_intervals(results)[0]) < 2:
        return []
    calls = [
        ("Calls", "Stacked by what became of them.", _outcomes),
        ("Latency, p99", "Lag is the generator's own delay, which the others include.", _latency),
    ]
    fitted = " The dashed line is fitted to the second half." if results.plan.soak else ""
    processes = [
        ("Server memory", f"Resident, for each process.{fitted}", _memory),
        ("Server CPU", "For each process, its search threads included.", _cpu),
    ]
    if not any(results.samples.values()):
        processes = []
    chosen = processes + calls if results.plan.soak else calls + processes
    return [plot(title, caption, partial(draw, results)) for title, caption, draw in chosen]


def _intervals(results: Results) -> tuple[list[float], list[Stats]]:
    """The middle of each whole period, and its calls."""
    length = results.interval_seconds
    indexes = range(int(results.seconds // length))
    return [(at + 0.5) * length for at in indexes], [results.intervals[at] for at in indexes]


def _outcomes(results: Results, axes: Axes) -> None:
    seconds, all_stats = _intervals(results)
    rates = [[t.outcomes[each] / results.interval_seconds for t in all_stats] for each in _OUTCOMES]
    axes.stackplot(seconds, rates, labels=list(_OUTCOMES), colors=list(_OUTCOMES.values()))
    axes.set_ylabel("a second")
    _time(results, axes)


def _latency(results: Results, axes: Axes) -> None:
    seconds, all_stats = _intervals(results)
    for name, colour, times in [
        ("search", BLUE, [stats.ms(Kind.SEARCH, 99) for stats in all_stats]),
        ("other", GREEN, [stats.ms(Kind.QUICK, 99) for stats in all_stats]),
        ("lag", GREY, [stats.lag.percentile(99) for stats in all_stats]),
    ]:
        if any(times):
            axes.plot(seconds, gaps(times), ".-", color=colour, label=name, markersize=2)
    milliseconds(axes, {BLUE: results.plan.max_search_ms, GREEN: results.plan.max_quick_ms})
    _time(results, axes)


def _memory(results: Results, axes: Axes) -> None:
    peak = 0.0
    for (name, samples), colour in zip(results.samples.items(), itertools.cycle(_PROCESS_COLOURS)):
        memory = [sample.memory_mb for sample in samples]
        axes.plot([sample.second for sample in samples], memory, color=colour, label=name)
        peak = max([peak, *memory])
        if results.plan.soak and (line := trend(samples, results.seconds)):
            axes.plot(line.seconds, line.memory_mb, "--", color="black", linewidth=1)
    if results.plan.max_memory_mb < 1.2 * peak:
        axes.axhline(results.plan.max_memory_mb, color=RED, linestyle=":", label="limit")
    axes.set(ylabel="MB", ylim=(0, 1.2 * peak + 1))
    _time(results, axes)


def _cpu(results: Results, axes: Axes) -> None:
    for (name, samples), colour in zip(results.samples.items(), itertools.cycle(_PROCESS_COLOURS)):
        pairs = list(itertools.pairwise(samples[:: len(samples) // _MAX_CPU_POINTS + 1]))
        cores = [(b.cpu_seconds - a.cpu_seconds) / (b.second - a.second) for a, b in pairs]
        axes.plot([(a.second + b.second) / 2 for a, b in pairs], cores, color=colour, label=name)
    axes.set(ylabel="cores", ylim=(0, 1.1 * max(1, axes.get_ylim()[1])))
    _time(results, axes)


def _time(results: Results, axes: Axes) -> None:
    """Seconds along the bottom, and in a ramp each stage's users along the top."""
    axes.set(xlabel="seconds", xlim=(0, results.seconds))
    if len(stages := results.stages) > 1:
        for stage in stages[1:]:
            axes.axvline(stage.start, color=GREY, linewidth=0.5, alpha=0.5)
        top = axes.secondary_xaxis("top")
        labels = [f"{stage.users:,}" for stage in stages]
        labels[0] += " users"
        top.set_xticks([(stage.start + stage.end) / 2 for stage in stages], labels)
        top.tick_params(length=0, colors=GREY)
        top.spines["top"].set_visible(False)
