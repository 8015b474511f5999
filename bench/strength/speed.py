"""What a strength costs: CPU time a step, a server's answers a second, and its wait under load."""

import argparse
import asyncio
import contextlib
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import uvloop
from msgspec import to_builtins

from bench.server.plain_http import connection, request
from bench.strength.games import game_between
from kmcore.calibration.ladder import MAX_QUICK_STRENGTH
from tools.calibration.boards import BOARDS
from tools.processes import Server

_SERVED = 5, 10, 15
_CONNECTIONS = 8
_LONG_SEARCHES = 8


def step_times(board: str, strength: int, games: int) -> list[float]:
    """In milliseconds of CPU, through games against itself."""
    times: list[float] = []
    for number in range(games):
        game = BOARDS[board]()
        while game.turn:
            started = time.process_time()
            choice = game.best_move(strength=strength, seed=1000 * number + len(times))
            times.append((time.process_time() - started) * 1000)
            game.push(choice.move)
    return times


def requests_for(board: str, **fields: object) -> list[bytes]:
    """One for each position of a game between strengths of 10."""
    game = game_between(board, 10, 10, seed=0)
    spec = {"game": game.name, "options": to_builtins(game.options), **fields}
    moves = game.moves
    return [request("/v1/ai/move", spec | {"moves": moves[:kept]}) for kept in range(len(moves))]


async def latencies(port: int, requests: list[bytes], seconds: float) -> list[float]:
    found, end = [], time.perf_counter() + seconds
    async with connection(port) as ask:
        for message in cycle(requests):
            if (started := time.perf_counter()) > end:
                break
            reply = await ask(message)
            assert reply.status == 200, reply
            found.append((time.perf_counter() - started) * 1000)
    return found


async def measure_server(port: int, board: str, seconds: float) -> None:
    for strength in _SERVED:
        requests = requests_for(board, strength=strength)
        calls = (latencies(port, requests, seconds) for _ in range(_CONNECTIONS))
        answers = sum(map(len, await asyncio.gather(*calls)))
        print(f"{board}, strength {strength}: {answers / seconds:.0f} answers a second")
    long = [request("/v1/ai/move", {"game": "morris", "level": "hard", "time_ms": 2000})]
    load = asyncio.gather(*(latencies(port, long, seconds + 1) for _ in range(_LONG_SEARCHES)))
    await asyncio.sleep(0.5)
    waits = await latencies(port, requests_for(board, strength=MAX_QUICK_STRENGTH), seconds)
    await load
    print(f"{board}, strength {MAX_QUICK_STRENGTH} beside long searches: {_describe(waits)}")


def _describe(times: list[float]) -> str:
    return f"median {median(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.2f} ms"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each strength")
    parser.add_argument("--seconds", type=float, default=3, help="for each of the server's figures")
    arguments = parser.parse_args()
    for board in BOARDS:
        strengths = range(1, MAX_QUICK_STRENGTH + 1)
        times = {each: step_times(board, each, arguments.games) for each in strengths}
        slowest = max(times, key=lambda each: median(times[each]))
        print(f"{board}: the slowest is {slowest}, {_describe(times[slowest])} of CPU")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Server(folder))
        for board in ("dots-4x4", "classic", "cube"):
            await measure_server(server.port, board, arguments.seconds)


if __name__ == "__main__":
    uvloop.run(main())
