"""Plots of each stage's figures against its users."""

from functools import partial

from matplotlib.axes import Axes

from bench.load.analysis.results import Results
from bench.load.analysis.saturation import Saturation
from bench.load.outcomes import Kind
from bench.load.report.plot_style import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    RED,
    Plot,
    gaps,
    milliseconds,
    plot,
)


def plots_by_load(results: Results, saturation: Saturation) -> list[Plot]:
    if len(results.stages) < 2:
        return []
    return [
        plot(title, caption, partial(draw, results, saturation))
        for title, caption, draw in [
            ("Throughput", "Degraded answers count; shed and failed calls do not.", _throughput),
            ("Latency", "Of answers only. The dotted lines are the limits for p99.", _latency),
            ("Degraded, shed and failed", "Degraded is a share of answered searches.", _shares),
            ("Answers for each user", "Level while the server keeps up.", _throughput_per_user),
        ]
    ]


def _throughput(results: Results, saturation: Saturation, axes: Axes) -> None:
    rates = [stage.throughput for stage in results.stages]
    axes.plot(rates, "o-", color=BLUE, label="answers")
    axes.set(ylabel="a second", ylim=(0, 1.1 * max(*rates, 1)))
    _users(results, saturation, axes)


def _throughput_per_user(results: Results, saturation: Saturation, axes: Axes) -> None:
    rates = [stage.throughput_per_user for stage in results.stages]
    axes.plot(rates, "o-", color=BLUE, label="answers")
    axes.set(ylabel="a second", ylim=(0, 1.1 * max(*rates, 0.1)))
    _users(results, saturation, axes)


def _latency(results: Results, saturation: Saturation, axes: Axes) -> None:
    for kind, name, colour in [(Kind.SEARCH, "search", BLUE), (Kind.QUICK, "other", GREEN)]:
        for percent, line in [(99, "o-"), (50, "o--")]:
            times = [stage.stats.ms(kind, percent) for stage in results.stages]
            if any(times):
                axes.plot(gaps(times), line, color=colour, label=f"{name} p{percent}")
    milliseconds(axes, {BLUE: results.plan.max_search_ms, GREEN: results.plan.max_quick_ms})
    _users(results, saturation, axes)


def _shares(results: Results, saturation: Saturation, axes: Axes) -> None:
    all_stats = [stage.stats for stage in results.stages]
    axes.plot(gaps([t.degraded_percent for t in all_stats]), "o-", color=AMBER, label="degraded")
    axes.plot(gaps([t.shed_percent for t in all_stats]), "s-", color=PURPLE, label="shed")
    axes.plot(gaps([t.failed_percent for t in all_stats]), "x-", color=RED, label="failed")
    axes.set(ylabel="%", ylim=(-3, 103))
    _users(results, saturation, axes)


def _users(results: Results, saturation: Saturation, axes: Axes) -> None:
    """The stages lie evenly, in the order in which they ran. Saturated ones are shaded."""
    stages = results.stages
    axes.set_xticks(range(len(stages)), [f"{stage.users:,}" for stage in stages])
    axes.set(xlabel="users", xlim=(-0.5, len(stages) - 0.5))
    for index, stage in enumerate(stages):
        if stage not in saturation.held:
            axes.axvspan(index - 0.5, index + 0.5, color=RED, alpha=0.08, linewidth=0)
        if stage is saturation.first:
            place = axes.get_xaxis_transform()
            axes.text(index, 1.01, "saturated", transform=place, ha="center", color=GREY)
