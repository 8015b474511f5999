"""What input costs the event loop: past each limit, at its heaviest, and as it grows tenfold.

It calls the app in this process, and gives the event loop's CPU time in milliseconds: the median
of several calls. A slice is what a call does between two awaits that let others in.
"""

import argparse
import asyncio
import statistics
import tempfile
import types
from collections.abc import Awaitable, Generator, Iterable
from time import thread_time
from typing import Any, NamedTuple

import orjson
import uvloop
from starlette.types import ASGIApp, Message

from bench.server import heavy_inputs
from bench.server.heavy_inputs import LONGEST_STEPS, USUAL_STEPS, Case
from kmserver.app import build_app
from kmserver.services import Services
from kmserver.settings import Settings


class Cost(NamedTuple):
    code: str
    slices: int
    longest_ms: float
    total_ms: float


@types.coroutine
def timed_slices(call: Awaitable[None]) -> Generator[Any, None, list[float]]:
    """Await `call`, and give the CPU time of each stretch for which it held the event loop."""
    stretches = call.__await__()
    slices: list[float] = []
    while True:
        started = thread_time()
        try:
            awaited = next(stretches)
        except StopIteration:
            return slices
        finally:
            slices.append((thread_time() - started) * 1000)
        yield awaited


async def post(app: ASGIApp, path: str, body: bytes, token: str = "") -> tuple[Any, list[float]]:
    """The answer, and the slices that it took."""
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    outgoing: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    scope = {
        "type": "http",
        "method": "POST",
        "path": path,
        "query_string": b"",
        "headers": [(b"authorization", f"Bearer {token}".encode())],
        "client": ("127.0.0.1", 1),
    }
    slices = await timed_slices(app(scope, incoming.get, outgoing.put))
    incoming.put_nowait({"type": "http.disconnect"})
    await asyncio.sleep(0)
    outgoing.get_nowait()  # the head
    return orjson.loads(outgoing.get_nowait()["body"]), slices


async def measure(app: ASGIApp, case: Case, repeats: int) -> Cost:
    made, _ = await post(app, "/v1/rooms", b'{"game": "morris", "mode": "computer"}')
    path = case.path.format(room=made["room"]["id"])
    calls = [await post(app, path, case.body, made["token"]) for _ in range(repeats)]
    answer, slices = calls[-1]
    code = (answer["error"]["data"] if "error" in answer else answer).get("code", "ok")
    longest, total = (statistics.median(over(each) for _, each in calls) for over in (max, sum))
    return Cost(code, len(slices), longest, total)


async def report(app: ASGIApp, title: str, cases: Iterable[Case], repeats: int) -> None:
    print(f"\n{title:34}{'answer':18}{'slices':>7}{'longest':>9}{'total':>8}")
    for case in cases:
        code, slices, longest, total = await measure(app, case, repeats)
        print(f"{case.name:34}{code:18}{slices:7}{longest:9.2f}{total:8.2f}")


async def report_growth(app: ASGIApp, repeats: int) -> None:
    sizes = USUAL_STEPS, 10 * USUAL_STEPS
    print(f"\n{'TOTAL BY STEPS':34}{sizes[0]:8}{sizes[1]:8}{'ratio':>8}")
    for pair in zip(*map(heavy_inputs.games, sizes), strict=True):
        usual, tenfold = [(await measure(app, case, repeats)).total_ms for case in pair]
        print(f"{pair[0].name:34}{usual:8.2f}{tenfold:8.2f}{tenfold / usual:8.1f}")


async def run(repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = build_app(Services(Settings(data_dir=folder, rate_limit=0)))
        async with app.router.lifespan_context(app):
            await report(app, "PAST A LIMIT", heavy_inputs.past_the_limits(), repeats)
            await report(app, f"{LONGEST_STEPS} STEPS", heavy_inputs.games(LONGEST_STEPS), repeats)
            await report(app, "FULL BODIES", heavy_inputs.full_bodies(), repeats)
            await report_growth(app, repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="calls for each figure")
    uvloop.run(run(parser.parse_args().repeats))
