"""Fault injection: rooms play on two replicas while processes are killed and connections cut."""

import argparse
import asyncio
import itertools
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.server.play import NO_VIOLATIONS, Play, listed, logged_tracebacks, play_through
from bench.server.players import PRESENCE_SECONDS
from bench.server.simulation import Simulation
from tools.processes import DURABLE, HOST, Process, Redis, Server
from tools.proxy import Proxy

FAULTS = ["replica killed", "reply lost", "Redis killed", "clients cut", "Redis links cut"]
ENDINGS = {"timeout", "aborted", "abandoned", "agreed", "resigned"}

_INTERVAL_SECONDS = (0.5, 2.0)
_OVERTIME_SECONDS = 90


class Report(NamedTuple):
    play: Play
    retries: Counter[str]  # by cause
    faults: Counter[str]
    violations: list[str]


async def _inject(
    fault: str, simulation: Simulation, redis: Redis, servers: list[Server], proxy: Proxy
) -> None:
    if fault == "reply lost":
        proxy.lose_reply_to(b"EVALSHA")
    elif fault == "Redis links cut":
        proxy.cut()
    elif fault == "clients cut":
        for client in simulation.clients:
            if simulation.random.getrandbits(1):
                client.cut()
    else:
        victim: Process = redis if fault == "Redis killed" else simulation.random.choice(servers)
        victim.kill()
        await asyncio.to_thread(victim.start)


async def run(folder: Path, seconds: float, seed: int = 1) -> Report:
    """Inject faults for `seconds`, and on until each kind of fault and of ending has come."""
    injected = Counter[str]()

    def is_thorough() -> bool:
        return len(injected) == len(FAULTS) and simulation.endings_seen >= ENDINGS

    async def inject_faults() -> None:
        end, faults = time.monotonic() + seconds, itertools.cycle(FAULTS)
        while time.monotonic() < end + (0 if is_thorough() else _OVERTIME_SECONDS):
            await asyncio.sleep(simulation.random.uniform(*_INTERVAL_SECONDS))
            injected[fault := next(faults)] += 1
            await _inject(fault, simulation, redis, [first, second], proxy)

    def replica() -> Server:
        url = f"redis://{HOST}:{proxy.port}"
        return Server(folder, redis_url=url, presence_ttl=PRESENCE_SECONDS)

    with (
        Redis(folder, *DURABLE) as redis,
        Proxy(redis.port) as proxy,
        replica() as first,
        replica() as second,
    ):
        simulation = Simulation([first.port, second.port], Random(seed))
        play = await play_through(inject_faults(), simulation, redis)
        violations = play.violations + logged_tracebacks([first, second])
    violations += [f"no game ended as {reason}" for reason in ENDINGS - play.endings.keys()]
    return Report(play, simulation.retries, injected, violations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(run(Path(folder), arguments.seconds, arguments.seed))
    print(report.play)
    print(f"faults: {listed(report.faults)}\nretries: {listed(report.retries)}")
    print("\n".join(report.violations) or NO_VIOLATIONS)
    raise SystemExit(bool(report.violations))


if __name__ == "__main__":
    main()
