"""Both stores, in this process."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from kmserver.stores.redis import RedisStore
from kmserver.stores.sqlite import SqliteStore
from tools.processes import Redis

HOUR = 3_600_000


class Inbox(asyncio.Queue):
    def published(self, id, stored):
        self.put_nowait((id, stored))

    def reconnected(self):
        pass

    async def next(self):
        return await asyncio.wait_for(self.get(), 10)


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def open_store(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")

    @asynccontextmanager
    async def opened():
        store = RedisStore(redis.url) if request.param == "redis" else SqliteStore(folder, 60)
        store.inbox = Inbox()
        async with store.running(store.inbox):
            yield store

    with Redis(folder) as redis:
        yield opened


@pytest.fixture
async def store(open_store):
    async with open_store() as store:
        yield store
