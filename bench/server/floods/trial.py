"""Runs one load against a fresh server, and judges how a second client fared."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from bench.server.floods import crowd
from bench.server.floods.flooder import Flooder
from bench.server.floods.long_rooms import LongRooms
from bench.server.floods.protocol_floods import Flood
from bench.server.plain_http import Origin, connection, request
from bench.server.probe import ProbeProcess, Timings
from tools.processes import Redis, Server

MOST_P99_MS = 100
MOST_MEGABYTES = 300
MOST_TIMED_CROWD = 1000  # a larger one has only to get in, with no call failing

_FLOODER, _SECOND_CLIENT, _PROXY = "127.0.0.2", "127.0.0.3", "127.0.0.4"
_SECRET = "only-for-this-benchmark"
_SAMPLE_SECONDS = 0.05


@dataclass
class Outcome:
    timings: Timings
    megabytes: float
    cores: float  # that the server used, which shows that the load arrived
    is_timed: bool = True

    @property
    def misses(self) -> list[str]:
        found = [f"{count} of {failure}" for failure, count in self.timings.failures.items()]
        if self.is_timed:
            found += [
                f"p99 of {kind}" for kind, ms in self.timings.p99s.items() if ms >= MOST_P99_MS
            ]
        return found + ["memory"] * (self.megabytes >= MOST_MEGABYTES)


@dataclass
class Trials:
    folder: Path
    redis: Redis
    rooms: LongRooms
    second_client: ProbeProcess
    seconds: float

    async def flood(self, flood: Flood, *, by_proxy: bool) -> Outcome:
        flooder, other = Origin(_FLOODER), Origin(_SECOND_CLIENT)
        if by_proxy:
            flooder, other = (Origin(_PROXY, f"X-Forwarded-For: 192.0.2.{n}") for n in (2, 3))
        with self._server() as server:
            load = asyncio.ensure_future(flood(Flooder(server.port, flooder, self.rooms)))
            outcome = await self._observe(server, other)
            load.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await load
        return outcome

    async def crowd(self, *, size: int, by_socket: bool, by_key: bool) -> Outcome:
        origins = [Origin(f"127.1.{n // 250}.{n % 250 + 1}") for n in range(size)]
        with self._server() as server:
            if by_key:
                origins = [Origin(_FLOODER, f"X-API-Key: {_SECRET}")] * size
                async with connection(server.port, origins[0]) as ask:
                    await ask(request("/v1/games"))  # so that its address is known to have the key
            joining = crowd.join(server.port, self.rooms.ids[-1], origins, by_socket=by_socket)
            load = asyncio.ensure_future(joining)
            outcome = await self._observe(server, Origin(_SECOND_CLIENT), load)
        outcome.timings.failures += load.result()
        outcome.is_timed = size <= MOST_TIMED_CROWD
        return outcome

    @contextlib.contextmanager
    def _server(self) -> Iterator[Server]:
        keys = f"site:{_SECRET}:0"
        with Server(
            self.folder,
            redis_url=self.redis.url,
            rate_limit=1,
            trusted_proxies=_PROXY,
            api_keys=keys,
        ) as server:
            yield server

    async def _observe(
        self, server: Server, origin: Origin, load: asyncio.Future[Counter[str]] | None = None
    ) -> Outcome:
        """Probe for the set time, and again while there is a `load` that has not ended."""
        started, cpu_before, peak, timings = perf_counter(), server.cpu_seconds, 0, Timings()
        while True:
            probe = self.second_client.probe(server.port, origin, self.seconds)
            while not probe.done():
                peak = max(peak, server.memory_bytes)
                await asyncio.wait([probe], timeout=_SAMPLE_SECONDS)
            timings.add(probe.result())
            if not load or load.done():
                break
        if tracebacks := server.log.count("Traceback"):
            timings.failures["a traceback in the log"] = tracebacks
        return Outcome(
            timings, peak / 1e6, (server.cpu_seconds - cpu_before) / (perf_counter() - started)
        )
