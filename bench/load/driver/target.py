"""The server under test: one that is started here, or one at a URL."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.load.client.http import json_or_none, key_header, tls
from bench.load.outcomes import RATE_LIMITED, describe
from bench.load.plan import Plan
from tools.processes import DURABLE, Redis, Server

_RESERVED_SETTINGS = {"KM_HOST", "KM_PORT", "KM_DATA_DIR", "KM_RATE_LIMIT", "KM_API_KEY"}
_TIMEOUT_SECONDS = 5


class CannotRunError(Exception):
    """There can be no test, for a reason that the user can mend."""


class Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: float


Probe = Callable[[], Usage | None]


class Target(NamedTuple):
    url: str
    title: str
    probes: dict[str, Probe]  # one for each server process that can be watched
    local: Server | None = None

    def logged_tracebacks(self) -> int | None:
        if not self.local:
            return None
        with self.local.log_file.open("rb") as log:
            return sum(b"Traceback" in line for line in log)


@contextlib.contextmanager
def local_target(plan: Plan, folder: Path) -> Iterator[Target]:
    """The server takes the caller's KM_ variables, so that settings can be compared."""
    names = [
        name for name in os.environ if name.startswith("KM_") and name not in _RESERVED_SETTINGS
    ]
    settings = {name.removeprefix("KM_").lower(): os.environ[name] for name in names}
    if plan.redis and not shutil.which("redis-server"):
        raise CannotRunError("--redis needs redis-server on PATH")
    with contextlib.ExitStack() as running:
        try:
            if plan.redis:
                settings["redis_url"] = running.enter_context(Redis(folder, *DURABLE)).url
            server = running.enter_context(Server(folder, (), **settings))
        except (RuntimeError, TimeoutError) as error:
            last_line = str(error).strip().splitlines()[-1]
            raise CannotRunError(f"the local server did not start: {last_line}") from None
        store = "Redis" if settings.get("redis_url") else "the embedded store"
        probes: dict[str, Probe] = {"server": partial(_usage, server)}
        yield Target(server.url, f"a local server with {store}", probes, server)


@contextlib.contextmanager
def remote_target(plan: Plan, url: str) -> Iterator[Target]:
    # Like Locust's users, this goes through no proxy.
    with httpx.Client(timeout=_TIMEOUT_SECONDS, verify=tls(), trust_env=False) as http:
        _preflight(http, url, plan.api_key)
        probes: dict[str, Probe] = {}
        for address in plan.metrics or [f"{url}/metrics"]:
            if _scrape(http, address):
                probes[address if plan.metrics else "server"] = partial(_scrape, http, address)
            elif plan.metrics or plan.soak:
                raise CannotRunError(
                    f"{address} does not give a process's memory. "
                    "Name the /metrics of each server process with --metrics URL"
                )
        yield Target(url, url, probes)


def _preflight(http: httpx.Client, url: str, api_key: str | None) -> None:
    try:
        response = http.get(f"{url}/v1/games", headers=key_header(api_key))
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise CannotRunError(f"no server answers at {url} ({describe(error)})") from None
    if response.status_code == 401 and api_key:
        raise CannotRunError(f"{url} refused the key of --api-key or KM_API_KEY")
    if response.status_code == 429:
        raise CannotRunError(RATE_LIMITED)
    body = json_or_none(response.content)
    if not (isinstance(body, dict) and "games" in body):
        cause = f"/v1/games answered {response.status_code}, with no list of games"
        raise CannotRunError(f"{url} is not a working kmserver: {cause}")


def _usage(server: Server) -> Usage | None:
    with contextlib.suppress(psutil.Error):
        if server.exit_status is None:
            return Usage(server.cpu_seconds, server.memory_bytes)
    return None


def _scrape(http: httpx.Client, address: str) -> Usage | None:
    with contextlib.suppress(httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError):
        lines = [line for line in http.get(address).text.splitlines() if line[:8] == "process_"]
        families = text_string_to_metric_families("\n".join(lines))
        values = {sample.name: sample.value for family in families for sample in family.samples}
        return Usage(values["process_cpu_seconds_total"], values["process_resident_memory_bytes"])
    return None
