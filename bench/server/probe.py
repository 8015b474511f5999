"""A second client, who makes ordinary calls while the server is under load, and times them."""

import asyncio
import contextlib
import statistics
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from time import perf_counter
from typing import Any

import orjson
import uvloop

from bench.server.plain_http import Origin, Reply, connection, read_reply, request

TIMEOUT_SECONDS = 5
SEARCH_MS = 50

_PAUSE_SECONDS = 0.02  # before a call of the commonest kinds; in all it stays within its limits
_STATE = request("/v1/state", {"game": "dots"})


class RefusedError(Exception):
    pass


@dataclass
class Timings:
    ms: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Timings") -> None:
        self.failures += other.failures
        for kind, ms in other.ms.items():
            self.ms[kind] += ms

    @property
    def p99s(self) -> dict[str, float]:
        return {
            kind: statistics.quantiles(ms, n=100, method="inclusive")[-1] if ms[1:] else ms[0]
            for kind, ms in sorted(self.ms.items())
        }


class _Probe:
    """Each kind of call has a connection of its own, so that none waits for another."""

    def __init__(self, port: int, origin: Origin, seconds: float) -> None:
        self._port, self._origin = port, origin
        self._until = perf_counter() + seconds
        self._timings = Timings()

    async def run(self, kinds: Sequence[str]) -> Timings:
        await asyncio.gather(*map(self._keep_up, kinds))
        return self._timings

    async def health(self) -> None:
        await self._repeat("/healthz", request("/healthz"), _PAUSE_SECONDS)

    async def search(self) -> None:
        """What is timed is its lateness."""
        message = request("/v1/ai/move", {"game": "morris", "level": "hard", "time_ms": SEARCH_MS})
        await self._repeat("search", message, 5 * _PAUSE_SECONDS, SEARCH_MS)

    async def room(self) -> None:
        async with connection(self._port, self._origin) as ask:

            async def post(path: str, fields: object, token: str = "") -> Any:
                await asyncio.sleep(_PAUSE_SECONDS)
                return await self._time("room", ask(request(path, fields, token)))

            host = await post("/v1/rooms", {"game": "dots", "options": {"rows": 5, "cols": 5}})
            path = f"/v1/rooms/{host['room']['id']}"
            guest = await post(f"{path}/join", {"invite": host["invite"]})
            state = guest["room"]["state"]
            while state["turn"] and perf_counter() < self._until:
                token = (host, guest)[state["turn"] - 1]["token"]
                state = (await post(f"{path}/move", {"move": state["legal"][0]}, token))["state"]

    async def two_packets(self) -> None:
        reader, writer = await self._origin.connect(self._port)
        with contextlib.closing(writer):
            while perf_counter() < self._until:
                writer.write(self._origin.sign(_STATE)[:-5])
                await asyncio.sleep(3 * _PAUSE_SECONDS)
                writer.write(_STATE[-5:])
                await self._time("two packets", read_reply(reader))

    async def new_connection(self) -> None:
        async def connect_and_ask() -> Reply:
            async with connection(self._port, self._origin) as ask:
                return await ask(_STATE)

        await asyncio.sleep(3 * _PAUSE_SECONDS)
        await self._time("new connection", connect_and_ask())

    async def _keep_up(self, kind: str) -> None:
        while perf_counter() < self._until:
            try:
                await _CALLERS[kind](self)
            except (RefusedError, OSError, EOFError) as error:
                self._timings.failures[f"{kind}: {error!r}"] += 1
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _repeat(self, kind: str, message: bytes, pause: float, less_ms: float = 0) -> None:
        async with connection(self._port, self._origin) as ask:
            while perf_counter() < self._until:
                await asyncio.sleep(pause)
                await self._time(kind, ask(message), less_ms)

    async def _time(self, kind: str, call: Awaitable[Reply], less_ms: float = 0) -> Any:
        started = perf_counter()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reply = await call
        if reply.status >= 300:
            raise RefusedError(reply.status)
        self._timings.ms[kind].append(max(0, (perf_counter() - started) * 1000 - less_ms))
        return orjson.loads(reply.body)


_CALLERS: dict[str, Callable[[_Probe], Awaitable[None]]] = {
    "/healthz": _Probe.health,
    "room": _Probe.room,
    "two packets": _Probe.two_packets,
    "new connection": _Probe.new_connection,
    "search": _Probe.search,
}
KINDS = tuple(_CALLERS)


def _run(port: int, origin: Origin, seconds: float, kinds: Sequence[str]) -> Timings:
    return uvloop.run(_Probe(port, origin, seconds).run(kinds))


class ProbeProcess(ProcessPoolExecutor):
    """A process of its own, so that its times are the server's and not the load generator's."""

    def __init__(self) -> None:
        super().__init__(1, get_context("spawn"))
        self.submit(_run, 0, Origin(), 0, ()).result()  # starts it, and loads its modules

    def probe(
        self, port: int, origin: Origin, seconds: float, kinds: Sequence[str] = KINDS
    ) -> asyncio.Future[Timings]:
        return asyncio.wrap_future(self.submit(_run, port, origin, seconds, kinds))
