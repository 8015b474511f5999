"""The figures of a stage as text, for the terminal and the report alike."""

from bench.load.analysis.results import Stage
from bench.load.analysis.stats import Stats
from bench.load.outcomes import Kind, Outcome

STAGE_HEADINGS = [
    "users",
    "answers/s",
    "degraded",
    "shed",
    "failed",
    "search p50",
    "search p99",
    "other p50",
    "other p99",
]
CALL_HEADINGS = ["call", "answers", "degraded", "shed", "failed", "p50", "p95", "p99", "slowest"]

_NOTHING = "-"


def stage_row(stage: Stage) -> list[str]:
    stats = stage.stats
    return [
        f"{stage.users:,}",
        f"{stage.throughput:,.1f}",
        _percent(stats.degraded_percent),
        _percent(stats.shed_percent),
        f"{stats.outcomes[Outcome.FAILED]:,}",
        *(ms(stats.ms(kind, at)) for kind in (Kind.SEARCH, Kind.QUICK) for at in (50, 99)),
    ]


def call_row(name: str, stats: Stats) -> list[str]:
    [times] = stats.times.values()  # calls of one name are of one kind
    others = (stats.outcomes[each] for each in (Outcome.DEGRADED, Outcome.SHED, Outcome.FAILED))
    counts = [f"{count:,}" for count in (stats.answers, *others)]
    return [name, *counts, *(ms(times.percentile(at)) for at in (50, 95, 99, 100))]


def ms(value: float | None) -> str:
    return _NOTHING if value is None else f"{value:,.{int(value < 10)}f} ms"


def _percent(value: float | None) -> str:
    return _NOTHING if value is None else f"{value:.1f}%"
