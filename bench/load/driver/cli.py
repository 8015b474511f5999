"""The command: start what is needed, run the plan, and report."""

import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import gevent

from bench.load.analysis.memory import memory_headline
from bench.load.analysis.results import Results
from bench.load.analysis.saturation import find_saturation, headline, remarks
from bench.load.analysis.thresholds import check_all
from bench.load.driver.generator import Generator
from bench.load.driver.monitor import INTERRUPTED, monitor
from bench.load.driver.target import CannotRunError, local_target, remote_target
from bench.load.plan import Plan, read_plan
from bench.load.report import console

_PASSED, _MISSED, _COULD_NOT_RUN, _WAS_INTERRUPTED = 0, 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    plan = read_plan(arguments)
    # Raised in this greenlet, since a user's thread would swallow it.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            gevent.signal_handler(number, gevent.kill, gevent.getcurrent(), KeyboardInterrupt)
    try:
        _check_writable(plan.report)
        return _conclude(*_measure(plan))
    except CannotRunError as error:
        print(console.printable(f"scripts/load: {error}"), file=sys.stderr)
        return _COULD_NOT_RUN
    except KeyboardInterrupt:
        return _WAS_INTERRUPTED


def _check_writable(report: Path) -> None:
    """Now, and not after a long run."""
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        is_new = not report.exists()
        report.open("a").close()
        if is_new:
            report.unlink()
    except OSError as error:
        raise CannotRunError(f"the report can't be written to {report}: {error.strerror}") from None


def _measure(plan: Plan) -> tuple[Results, str]:
    results = Results(plan)
    with (
        tempfile.TemporaryDirectory(prefix="kmload-") as folder,
        remote_target(plan, plan.url) if plan.url else local_target(plan, Path(folder)) as target,
        Generator(plan, target.url, Path(folder)) as generator,
    ):
        summary = console.summary(plan, target.title)
        console.echo(summary + "\n")
        monitor(generator, target, results)
    return results, summary


def _conclude(results: Results, summary: str) -> int:
    saturation = find_saturation(results)
    checks = check_all(results, saturation)
    findings = [headline(results, saturation), *remarks(results)]
    if results.plan.soak:
        findings.insert(0, memory_headline(results))
    console.print_verdict(results, findings, checks)

    # Matplotlib takes a second to load, which a bad option should not have to wait for.
    from bench.load.report.page import render

    page = render(results, summary, findings, saturation, checks)
    results.plan.report.write_text(page, encoding="utf-8")
    console.echo(f"\nThe report is in {results.plan.report}")
    if results.abort_reason == INTERRUPTED:
        return _WAS_INTERRUPTED
    return _PASSED if all(check.passed for check in checks) else _MISSED
