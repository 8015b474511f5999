"""The test plan, as read from the command line."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bench.load.client.http import server_url
from bench.load.scenarios.options import OPTIONS, number, split

ROOT = Path(__file__).resolve().parents[2]
SCENARIOS = ("AiMoves", "AiHints", "ComputerRooms", "TwoPlayerRooms", "MatchedGames")

_RAMP = "10,20,40,80,160,320,640,1280"
_STAGE_SECONDS = 15
_SOAK_USERS = 40
_SEARCH_ALLOWANCE = 1.5


class Plan(NamedTuple):
    """Each field but the last is the option of that name. A soak is one long stage."""

    scenarios: list[str]
    url: str | None
    metrics: list[str]
    redis: bool
    soak: float | None
    stages: list[int]
    stage_seconds: float
    processes: int
    report: Path
    boards: str
    levels: str
    time_ms: int
    think_ms: int
    api_key: str | None
    min_users: int
    max_shed: float
    max_failed: float
    max_degraded: float | None
    max_search_ms: float
    max_quick_ms: float
    max_memory_mb: float
    max_growth_mb: float
    ends_when_saturated: bool  # as the default ramp does, whose last stages would swamp a slow host

    @property
    def seconds(self) -> float:
        return len(self.stages) * self.stage_seconds

    @property
    def traffic(self) -> dict[str, object]:
        """The options that the scenarios read."""
        names = (flag.removeprefix("--").replace("-", "_") for flag in OPTIONS)
        return {name: getattr(self, name) for name in names}


def read_plan(arguments: Sequence[str] | None = None) -> Plan:
    """Read the options, or exit with a message that names the one at fault."""
    parser = _parser()
    given = parser.parse_intermixed_args(arguments)
    if unknown := [name for name in given.scenarios if name not in SCENARIOS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(SCENARIOS)}")
    if given.metrics and not given.url:
        parser.error("--metrics needs --url")
    if given.soak and (given.stage_seconds or len(given.stages or []) > 1):
        parser.error("a soak is one stage: give --users one number, and no --stage-seconds")
    if not (given.url or os.environ.get("KM_API_KEYS")):
        given.api_key = None  # a local server that has no keys would refuse it
    if given.soak:
        given.stages, given.stage_seconds = given.stages or [_SOAK_USERS], given.soak * 60
    given.ends_when_saturated = not given.stages
    given.stages = given.stages or _counts(_RAMP)
    given.stage_seconds = given.stage_seconds or _STAGE_SECONDS
    given.min_users = given.min_users or min(given.stages)
    if given.min_users > max(given.stages):
        parser.error(f"--min-users is {given.min_users}, but no stage has so many users")
    allowed_ms = max(_SEARCH_ALLOWANCE * given.time_ms, given.max_quick_ms)
    given.max_search_ms = given.max_search_ms or allowed_ms
    return Plan(**vars(given))


def _counts(text: str) -> list[int]:
    return [number(1, 100_000, whole=True)(item) for item in split(text)]


def _url(text: str) -> str:
    try:
        return server_url(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/load",
        usage="%(prog)s [options] [SCENARIO ...]",
        description="Load a kmserver in stages, or soak it, and write a report.",
        epilog="Exit status: 0 passed, 1 a threshold was missed, 2 could not run, 130 interrupted.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)} (default: all)")
    report = ROOT / "build" / "load-report.html"
    add("--report", type=Path, default=report, metavar="FILE", help=f"default: {report}")

    server = parser.add_argument_group("server (default: a local one, with the limits lifted)")
    add = server.add_mutually_exclusive_group().add_argument
    add(
        "--url",
        type=_url,
        help="a running server, whose limits are lifted for all, or for --api-key",
    )
    add("--redis", action="store_true", help="give the local server a local redis-server")
    add = server.add_argument
    purpose = "the /metrics of one process; give it once for each (default: that of --url)"
    add("--metrics", type=_url, action="append", default=[], metavar="URL", help=purpose)

    add = parser.add_argument_group("load").add_argument
    purpose = f"the users in each stage (default: {_RAMP} until saturated; soak: {_SOAK_USERS})"
    add("--users", dest="stages", type=_counts, metavar="N,...", help=purpose)
    add("--stage-seconds", type=number(1, 86_400), metavar="S", help=f"default: {_STAGE_SECONDS}")
    purpose = "hold one load for this long, and check that memory stays flat"
    add("--soak", type=number(0.05, 10_080), metavar="MINUTES", help=purpose)
    for flag, settings in OPTIONS.items():
        add(flag, **settings)
    purpose = "Locust's processes, each of which can use a core (default: 1)"
    add("--processes", type=number(1, 256, whole=True), default=1, metavar="N", help=purpose)

    add = parser.add_argument_group(
        "thresholds", "Past --min-users, shedding and p99 only mark saturation."
    ).add_argument
    users, percent, amount = number(1, whole=True), number(0, 100), number(0.001)
    for flag, read, default, purpose in [
        ("--min-users", users, None, "the load that must be held (default: the lightest stage)"),
        ("--max-shed", percent, 1, "percent of calls shed"),
        ("--max-failed", percent, 0, "percent of all calls that fail"),
        ("--max-degraded", percent, None, "percent of searches degraded (default: any)"),
        ("--max-search-ms", amount, None, "p99 of hard moves and hints (default: 1.5 budgets)"),
        ("--max-quick-ms", amount, 100, "p99 of other calls"),
        ("--max-memory-mb", amount, 400, "a server process's memory"),
        ("--max-growth-mb", number(0), 5, "its rise over the second half of a soak"),
    ]:
        suffix = "" if default is None else f" (default: {default})"
        add(flag, type=read, default=default, metavar="N", help=purpose + suffix)
    return parser
