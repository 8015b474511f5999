"""Floods a fresh server in each way, and prints a second client's p99 in ms for each kind of call.

For searches that is the lateness past time_ms. It exits with 1 if a target is missed.
"""

import argparse
import contextlib
import re
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

from bench.server.floods import call_floods, protocol_floods
from bench.server.floods.long_rooms import store_long_rooms
from bench.server.floods.trial import Outcome, Trials
from bench.server.probe import KINDS, ProbeProcess
from kmserver.network.sockets import raise_file_limit
from tools.processes import Redis, Server

Run = Callable[[Trials], Awaitable[Outcome]]


def _cases() -> Iterator[tuple[str, Run]]:
    for name, flood in protocol_floods.DIRECT_FLOODS.items():
        yield name, partial(Trials.flood, flood=flood, by_proxy=False)
    floods = protocol_floods.FLOODS | call_floods.floods() | call_floods.single_inputs()
    for name, flood in floods.items():
        yield name, partial(Trials.flood, flood=flood, by_proxy=False)
        yield f"{name}, by proxy", partial(Trials.flood, flood=flood, by_proxy=True)
    for size, by_socket, by_key in product((1000, 5000), (False, True), (False, True)):
        how = f"{'WebSocket' if by_socket else 'SSE'}, {'key' if by_key else 'addresses'}"
        yield (
            f"crowd of {size}, {how}",
            partial(Trials.crowd, size=size, by_socket=by_socket, by_key=by_key),
        )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m bench.server.floods", description=__doc__)
    parser.add_argument(
        "--cases",
        type=re.compile,
        default="^(?!input )",
        metavar="REGEX",
        help="those whose names match; by default, all but each heavy `input` by itself",
    )
    parser.add_argument("--seconds", type=float, default=3.5, help="for each case")
    parser.add_argument("--list", action="store_true", help="only name the cases")
    return parser


def _row(name: str, outcome: Outcome, width: int) -> str:
    p99s = outcome.timings.p99s
    cells = [f"{p99s.get(kind, float('nan')):{len(kind) + 2}.0f}" for kind in KINDS]
    verdict = f"MISSED: {'; '.join(outcome.misses)}" if outcome.misses else "ok"
    return f"{name:{width}}{''.join(cells)}{outcome.megabytes:5.0f}{outcome.cores:7.2f}  {verdict}"


async def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    cases = {name: run for name, run in _cases() if args.cases.search(name)}
    if not cases:
        parser.error("no case has such a name; --list shows them")
    if args.list:
        print("\n".join(cases))
        return 0
    raise_file_limit()
    width, missed = max(map(len, cases)), 0
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder))
        with Server(folder, redis_url=redis.url) as server:
            rooms = store_long_rooms(server, redis)
        trials = Trials(folder, redis, rooms, stack.enter_context(ProbeProcess()), args.seconds)
        print("  ".join([" " * width, *KINDS, " MB", "cores"]))
        for name, run in cases.items():
            outcome = await run(trials)
            missed += bool(outcome.misses)
            print(_row(name, outcome, width), flush=True)
    print(f"{len(cases) - missed} of {len(cases)} cases met every target")
    return int(missed > 0)
