"""Rooms play on two replicas while those are replaced in turn, as a rolling update does."""

import argparse
import asyncio
import contextlib
import signal
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx

from bench.load.scenarios.options import number
from bench.load.scenarios.positions import BOARDS, positions
from bench.server.play import NO_VIOLATIONS, Play, listed, logged_tracebacks, play_through
from bench.server.simulation import STREAM_CLOSED, Simulation
from tools.processes import DURABLE, HOST, Redis, Server

REPLICAS = 2
DRAIN_SECONDS = 5  # as in k8s/; on a busy machine, the balancer can be seconds behind

_SEARCH_CLIENTS = 4
_PROBE_SECONDS = 0.5  # how far the balancer's list of ready replicas may be out of date
_INTERVAL_SECONDS = 2
_GRACE_SECONDS = 30  # after which Kubernetes would kill the pod
_EXPECTED_OUTCOMES = ("answered", "shed")


class Report(NamedTuple):
    play: Play
    room_retries: Counter[str]  # by cause
    searches: Counter[str]  # by outcome
    violations: list[str]


class _Deployment:
    """Replicas behind a load balancer, which routes to those that were ready at its last probe."""

    def __init__(self, http: httpx.AsyncClient, simulation: Simulation) -> None:
        self.replicas: list[Server] = []
        self.searches = Counter[str]()
        self.violations: list[str] = []
        self._http = http
        self._simulation = simulation

    async def probe(self) -> None:
        ready = [each.port for each in self.replicas if await self._is_ready(each)]
        self._simulation.ports = ready or self._simulation.ports

    async def keep_probing(self) -> None:
        while not self._simulation.stopping:
            await asyncio.sleep(_PROBE_SECONDS)
            await self.probe()

    async def keep_calling(self) -> None:
        """Searches that are never retried, so that a call which is cut off shows."""
        random = self._simulation.random
        while not self._simulation.stopping:
            moves = random.choice(positions("classic")).moves
            fields = BOARDS["classic"]._asdict() | {"moves": moves, "level": "hard", "time_ms": 200}
            url = f"http://{HOST}:{random.choice(self._simulation.ports)}/v1/ai/move"
            try:
                status = (await self._http.post(url, json=fields)).status_code
                outcome = {200: "answered", 503: "shed"}.get(status, f"status {status}")
            except httpx.TransportError as error:
                outcome = type(error).__name__
            self.searches[outcome] += 1
            if outcome != "answered":
                await asyncio.sleep(_PROBE_SECONDS)

    async def stop(self, replica: Server, drain_seconds: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(replica.stop, drain_seconds + _GRACE_SECONDS)
        if replica.exit_status is None:
            self.violations.append(f"a replica still ran {_GRACE_SECONDS} s after its drain")
            replica.kill()
        elif replica.exit_status not in (0, -signal.SIGTERM):
            self.violations.append(f"a replica ended with status {replica.exit_status}")

    async def _is_ready(self, replica: Server) -> bool:
        with contextlib.suppress(httpx.TransportError):
            if replica.exit_status is None:
                return (await self._http.get(f"{replica.url}/readyz")).is_success
        return False


async def run(
    folder: Path, replacements: int, drain_seconds: float = DRAIN_SECONDS, seed: int = 1
) -> Report:
    """Each new replica is ready before the oldest is told to stop."""

    async def add_replica() -> None:
        replica = Server(folder, redis_url=redis.url, drain_seconds=drain_seconds)
        deployment.replicas.append(await asyncio.to_thread(running.enter_context, replica))
        await deployment.probe()

    async def roll() -> None:
        for oldest in range(replacements):
            await asyncio.sleep(_INTERVAL_SECONDS)
            await add_replica()
            await deployment.stop(deployment.replicas[oldest], drain_seconds)
        await asyncio.sleep(_INTERVAL_SECONDS)

    simulation = Simulation([], Random(seed))
    limits = httpx.Limits(keepalive_expiry=1)  # well before a server closes an idle connection
    async with httpx.AsyncClient(timeout=_GRACE_SECONDS, limits=limits, trust_env=False) as http:
        with contextlib.ExitStack() as running:
            redis = running.enter_context(Redis(folder, *DURABLE))
            deployment = _Deployment(http, simulation)
            for _ in range(REPLICAS):
                await add_replica()
            async with asyncio.TaskGroup() as group:
                group.create_task(deployment.keep_probing())
                for _ in range(_SEARCH_CLIENTS):
                    group.create_task(deployment.keep_calling())
                play = await play_through(roll(), simulation, redis)
    violations = play.violations + deployment.violations + logged_tracebacks(deployment.replicas)
    if failed := sum(
        n for outcome, n in deployment.searches.items() if outcome not in _EXPECTED_OUTCOMES
    ):
        violations.append(f"{failed} searches failed")
    return Report(play, simulation.retries, deployment.searches, violations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replacements", type=number(1, whole=True), default=10)
    parser.add_argument("--drain-seconds", type=number(0), default=DRAIN_SECONDS)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(run(Path(folder), given.replacements, given.drain_seconds, given.seed))
    play, moved = report.play, report.room_retries.pop(STREAM_CLOSED, 0)
    print(f"{given.replacements} replicas replaced, {moved} streams moved to another")
    print(play)
    print(f"room calls that failed, and were retried: {listed(report.room_retries)}")
    print(f"searches, never retried: {listed(report.searches)}")
    print("\n".join(report.violations) or NO_VIOLATIONS)
    raise SystemExit(bool(report.violations))


if __name__ == "__main__":
    main()
