"""The time to list the lobby and to match, with few public rooms and with very many.

Two servers take each call in turn. Then all but a few of the many rooms' entries expire together.
"""

import argparse
import contextlib
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path

import uvloop

from bench.load.scenarios.options import number
from bench.server.client import Client, Json, RefusedError, connected, new_key
from bench.server.public_rooms import RawRedis, RawSqlite, RawStore, older_copies
from kmserver.rooms.lobby.entries import entries_for, expiry_for
from kmserver.rooms.state.model import RoomState
from tools.processes import Redis, Server

FEW = 100
PAGE = 20
KIND: Json = {"game": "dots", "clock": {"initial_s": 180, "increment_s": 2}}
UNWANTED: Json = KIND | {"clock": {"initial_s": 60, "increment_s": 0}}  # nobody waits for this

_PRESENCE_SECONDS = 3600  # so that the hosts stay connected throughout
_MOST_ATTEMPTS = 20


class Lobby:
    """A server whose waiting rooms are all of one kind, and stay as many."""

    def __init__(self, client: Client, store: RawStore, rooms: list[RoomState]) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)  # by call
        self._client, self._store, self._rooms = client, store, rooms

    async def list_pages(self) -> None:
        deep = len(self._rooms) - 2 * PAGE
        cursor = entries_for(self._rooms[deep - 1])[0].partition("|")[2]
        for title, first, after in [("first page", 0, None), ("deep page", deep, cursor)]:
            page = await self._time(f"list, {title}", "lobby.list", limit=PAGE, cursor=after)
            expected = [room.id for room in self._rooms[first : first + PAGE]]
            assert [room["id"] for room in page["rooms"]] == expected

    async def match(self) -> None:
        guest = await self._time("match, joining", "lobby.match", key=new_key(), **KIND)
        await self._client.call("room.resign", id=guest["room"]["id"], token=guest["token"])
        await self._client.call("room.create", public=True, **KIND)
        host = await self._time("match, making a room", "lobby.match", key=new_key(), **UNWANTED)
        await self._client.call("room.cancel", id=host["room"]["id"], token=host["token"])
        assert (guest["room"]["status"], host["room"]["status"]) == ("playing", "waiting")

    async def after_expiry(self, method: str, **params: object) -> str:
        self._store.put_entries(self._rooms[:-FEW], expires_at=1)
        started = time.perf_counter()
        for refusals in range(_MOST_ATTEMPTS):
            try:
                await self._client.call(method, **params)
            except RefusedError as refusal:
                if refusal.code != "store_unavailable":
                    raise
            else:
                return f"{(time.perf_counter() - started) * 1000:.0f} ms, {refusals} refusals"
        return "never answered"

    async def _time(self, title: str, method: str, **params: object) -> Json:
        started = time.perf_counter()
        answer = await self._client.call(method, **params)
        self.seconds[title].append(time.perf_counter() - started)
        return answer


@contextlib.asynccontextmanager
async def filled_lobby(folder: Path, store_name: str, count: int) -> AsyncIterator[Lobby]:
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(Redis(folder)) if store_name == "Redis" else None
        store: RawStore = RawRedis(redis) if redis else RawSqlite(folder / "data")
        server = Server(
            folder, redis_url=redis.url if redis else "", presence_ttl=_PRESENCE_SECONDS
        )
        async with connected(stack.enter_context(server).port) as client:
            made = await client.call("room.create", public=True, **KIND)
            newest = store.load(made["room"]["id"])
            copies = older_copies(newest, count - 1)
            store.put_rooms(copies)
            store.put_entries(copies, expiry_for(newest))
            yield Lobby(client, store, [*copies, newest])


async def measure(folder: Path, store_name: str, count: int, calls: int) -> None:
    async with (
        filled_lobby(folder / "many", store_name, count) as many,
        filled_lobby(folder / "few", store_name, FEW) as few,
    ):
        for step in (Lobby.list_pages, Lobby.match):
            for _ in range(calls):
                await step(few)
                await step(many)
        for title in few.seconds:
            small, large = (statistics.median(each.seconds[title]) * 1000 for each in (few, many))
            print(
                f"{store_name:7}{title:22} {small:5.2f} ms with {FEW} rooms, "
                f"{large:5.2f} ms with {count:,}, ratio {large / small:.2f}"
            )
        for method, params in [("lobby.list", {}), ("lobby.match", KIND | {"key": new_key()})]:
            outcome = await many.after_expiry(method, **params)
            print(
                f"{store_name:7}{method} once {count - FEW:,} have expired: {outcome}", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=number(FEW, 1_000_000, whole=True), default=100_000)
    parser.add_argument("--calls", type=number(1, whole=True), default=200, help="of each kind")
    given = parser.parse_args()
    for store_name in ("Redis", "SQLite"):
        with tempfile.TemporaryDirectory() as folder:
            uvloop.run(measure(Path(folder), store_name, given.rooms, given.calls))


if __name__ == "__main__":
    main()
