"""What the command prints."""

from collections.abc import Iterable

from bench.load.analysis.results import Results
from bench.load.analysis.thresholds import Check
from bench.load.plan import Plan
from bench.load.report.tables import STAGE_HEADINGS, stage_row

_SOAK_LINES = 10
_FAILURES_SHOWN = 10


def echo(text: str = "") -> None:
    print(printable(text), flush=True)


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)


def summary(plan: Plan, server: str) -> str:
    scenarios = " and ".join(plan.scenarios) or "the mix"
    users = ", ".join(map(str, plan.stages))
    if plan.soak:
        return f"A soak of {server}: {scenarios}, with {users} users for {plan.soak:g} min."
    each = f"{plan.stage_seconds:g} s each{', until it is saturated' * plan.ends_when_saturated}"
    return f"A ramp on {server}: {scenarios}, with {users} users for {each}."


class Progress:
    """A row as each stage ends, and in a soak a line now and then."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self._stages_shown = 0
        self._lines_shown = 0

    def show(self, second: float) -> None:
        results = self._results
        lines_due = int(_SOAK_LINES * second / results.seconds)
        if results.plan.soak and lines_due > self._lines_shown:
            self._lines_shown = lines_due
            memory = [f"{each[-1].memory_mb:.1f} MB" for each in results.samples.values() if each]
            echo(f"{second:6.0f} s {results.total.calls:12,} calls   {'   '.join(memory)}")
        for stage in results.stages[self._stages_shown :]:
            if stage.end <= second:
                if not self._stages_shown:
                    _print_row(STAGE_HEADINGS)
                _print_row(stage_row(stage))
                self._stages_shown += 1


def print_verdict(results: Results, findings: Iterable[str], checks: list[Check]) -> None:
    echo("\n" + "\n".join(findings) + "\n")
    for (name, error), count in results.failures.most_common(_FAILURES_SHOWN):
        echo(f"failed  {name}, {count:,} times: {error}")
    for check in checks:
        limit = "; ".join(filter(None, [check.limit, check.option]))
        echo(f"{'ok' if check.passed else 'MISSED':6}  {check.title}: {check.measured} ({limit})")


def _print_row(cells: list[str]) -> None:
    widths = (max(len(heading), 6) for heading in STAGE_HEADINGS)
    echo(" ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)))
