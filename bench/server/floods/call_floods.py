"""Floods of the heaviest calls."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Any

import orjson

from bench.server import heavy_inputs
from bench.server.floods.flooder import Flooder
from bench.server.floods.protocol_floods import Flood
from bench.server.heavy_inputs import LONGEST_STEPS, Case
from bench.server.long_game import long_game
from bench.server.plain_http import TEXT, connection, frame, request

_CONNECTIONS = 95
_BATCH = 50


def call(method: str, **params: object) -> dict[str, object]:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def _pages(*paths: str) -> Flood:
    return lambda it: it.ask(390, [*map(request, paths)])


def _batches(method: str, **params: object) -> Flood:
    return lambda it: it.ask(_CONNECTIONS, [request("/rpc", [call(method, **params)] * _BATCH)])


async def _send(cases: Iterable[Case], it: Flooder) -> None:
    id, token = it.rooms.ids[0], it.rooms.tokens[0]
    messages = [request(case.path.format(room=id), case.body, token) for case in cases]
    await it.ask(_CONNECTIONS, messages)


async def _long_reviews(it: Flooder) -> None:
    fields = {"game": "morris", "moves": long_game(LONGEST_STEPS), "time_ms": 10_000}
    await it.ask(8, [request("/v1/ai/review", fields)])


async def _long_rooms(it: Flooder) -> None:
    """Each call finds its room out of the cache, so that it must be replayed."""
    paths = [f"/v1/rooms/{id}" for id in it.rooms.ids]
    reads = [request(path) for path in paths[::2]]
    writes = [request(f"{path}/pause", {}, it.rooms.tokens[0]) for path in paths[1::2]]
    await it.ask(_CONNECTIONS, [each for pair in zip(reads, writes, strict=True) for each in pair])


async def _unread_rooms(it: Flooder) -> None:
    batch = [call("room.get", id=it.rooms.ids[0])] * _BATCH
    await it.pour_frames(b"", frame(TEXT, orjson.dumps(batch)), reads=False)


async def _pushes(it: Flooder) -> None:
    events = request(f"/v1/rooms/{it.rooms.ids[0]}/events")
    await asyncio.gather(it.pour(100, events), _move_and_take_back(it))


async def _move_and_take_back(it: Flooder) -> None:
    async with connection(it.port, it.origin) as ask:

        async def act(action: str, seat: int, fields: object) -> Any:
            path = f"/v1/rooms/{it.rooms.ids[0]}{action}"
            message = request(path, fields, it.rooms.tokens[seat - 1])
            while (reply := await ask(message)).status == 429:
                pass
            assert reply.status == 200, reply
            return orjson.loads(reply.body)

        room = await act("", 1, None)
        while True:
            mover = room["state"]["turn"]
            await act("/move", mover, {"move": room["state"]["legal"][0]})
            asked = await act("/undo", mover, {})
            room = await act("/accept", 3 - mover, {"request_id": asked["request"]["id"]})


def floods() -> dict[str, Flood]:
    past, games = [*heavy_inputs.past_the_limits()], [*heavy_inputs.games(LONGEST_STEPS)]
    return {
        "past the limits": partial(_send, past),
        "long games": partial(_send, games),
        "full bodies": partial(_send, [*heavy_inputs.full_bodies()]),
        "long reviews": _long_reviews,
        "batches of searches": _batches("ai.move", game="morris", level="hard", time_ms=10_000),
        "batches of rpc.discover": _batches("rpc.discover"),
        "long rooms": _long_rooms,
        "unread long rooms": _unread_rooms,
        "pushes": _pushes,
        "pages": _pages("/", "/docs", "/openapi.json", "/nothing"),
        "/metrics": _pages("/metrics"),
        "/healthz": _pages("/healthz"),
    }


def single_inputs() -> dict[str, Flood]:
    """Each input that `floods` sends in a mix, by itself."""
    cases = [
        *heavy_inputs.past_the_limits(),
        *heavy_inputs.games(LONGEST_STEPS),
        *heavy_inputs.full_bodies(),
    ]
    return {f"input {case.name}": partial(_send, [case]) for case in cases}
