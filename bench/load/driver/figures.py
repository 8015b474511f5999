"""The figures of a stage as text, for the terminal and the report alike."""

from bench.load.calls import Kind, Outcome
from bench.load.driver.results import Stage
from bench.load.driver.tally import Tally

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
    tally = stage.tally
    return [
        f"{stage.users:,}",
        f"{stage.answers_a_second:,.1f}",
        _percent(tally.degraded_percent),
        _percent(tally.shed_percent),
        f"{tally.outcomes[Outcome.FAILED]:,}",
        *(ms(tally.ms(kind, at)) for kind in (Kind.SEARCH, Kind.QUICK) for at in (50, 99)),
    ]


def call_row(name: str, tally: Tally) -> list[str]:
    [times] = tally.times.values()  # calls of one name are of one kind
    others = (tally.outcomes[each] for each in (Outcome.DEGRADED, Outcome.SHED, Outcome.FAILED))
    counts = [f"{count:,}" for count in (tally.answers, *others)]
    return [name, *counts, *(ms(times.percentile(at)) for at in (50, 95, 99, 100))]


def ms(value: float | None) -> str:
    return _NOTHING if value is None else f"{value:,.{int(value < 10)}f} ms"


def _percent(value: float | None) -> str:
    return _NOTHING if value is None else f"{value:.1f}%"
