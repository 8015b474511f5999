"""The report: one HTML page that needs no other file, and runs no script."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import jinja2

from bench.load.analysis.results import Results
from bench.load.analysis.saturation import Saturation, definition
from bench.load.analysis.thresholds import Check
from bench.load.report import tables
from bench.load.report.plots_by_load import plots_by_load
from bench.load.report.plots_over_time import plots_over_time
from kmcore.resources import usable_cores

_TEMPLATE = Path(__file__).with_name("page.html")


def render(
    results: Results, summary: str, findings: list[str], saturation: Saturation, checks: list[Check]
) -> str:
    template: jinja2.Template = jinja2.Template(
        _TEMPLATE.read_text(encoding="utf-8"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return template.render(
        results=results,
        plan=results.plan,
        summary=summary,
        findings=findings,
        saturation=saturation,
        definition=definition(results.plan),
        checks=checks,
        missed=sum(not check.passed for check in checks),
        by_load=plots_by_load(results, saturation),
        over_time=plots_over_time(results),
        tables=tables,
        ended=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        cores=usable_cores(),
        version=version,
    )
