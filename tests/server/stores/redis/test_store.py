"""The store by itself, where a server would hide what it does."""

import asyncio
from contextlib import ExitStack

import pytest
from redis.crc import key_slot

from kmserver.clock import now_ms
from kmserver.stores import StoreError
from kmserver.stores.redis import RedisStore
from tests.server.stores.conftest import HOUR, Inbox
from tests.server.stores.redis.deployments import PASSWORD, migrate, start_cluster
from tools.processes import HOST, Redis
from tools.proxy import Proxy

pytestmark = pytest.mark.anyio


class EventInbox(Inbox):
    def reconnected(self):
        self.put_nowait("reconnected")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def store(tmp_path):
    with Redis(tmp_path) as redis, Proxy(redis.port) as proxy:
        store = RedisStore(f"redis://{HOST}:{proxy.port}")
        store.redis, store.proxy, store.inbox = redis, proxy, EventInbox()
        async with store.running(store.inbox):
            assert await store.inbox.next() == "reconnected"
            yield store


async def test_a_write_whose_reply_is_lost_is_not_sent_again(store):
    await store.compare_and_set("room", None, b"first", HOUR)
    store.redis.ask("CONFIG", "RESETSTAT")
    store.proxy.lose_reply_to(b"second")
    with pytest.raises(StoreError):
        await store.compare_and_set("room", b"first", b"second", HOUR)
    assert await store.load("room") == b"second"
    assert store.redis.ask("INFO", "commandstats")["cmdstat_evalsha"]["calls"] == 1


async def test_each_lost_subscription_is_announced_and_not_renewed_in_silence(store):
    for _ in range(2):
        await store.watch("room")
        assert store.redis.ask("CLIENT", "KILL", "TYPE", "pubsub") == 1
        assert await store.inbox.next() == "reconnected"
        assert store.redis.ask("PUBSUB", "CHANNELS") == []
    await store.watch("room")
    await store.compare_and_set("room", None, b"1", HOUR)
    assert await store.inbox.next() == ("room", b"1")


async def test_a_watch_waits_for_its_own_confirmation(store):
    for _ in range(50):
        abandoned = asyncio.create_task(store.watch("room"))
        await asyncio.sleep(0)
        store.unwatch("room")
        await store.watch("room")
        assert store.redis.ask("PUBSUB", "CHANNELS") == [b"km:room:{room}:0"]
        store.unwatch("room")
        await abandoned


async def test_a_burst_of_calls_shares_one_connection_and_each_gets_its_own_reply(store):
    ids = [str(number) for number in range(2000)]
    await asyncio.gather(*(store.compare_and_set(id, None, id.encode(), HOUR) for id in ids))
    assert await asyncio.gather(*map(store.load, ids)) == [id.encode() for id in ids]
    last_commands = [client["cmd"] for client in store.redis.ask("CLIENT LIST")]
    assert last_commands.count("get") == 1
    assert not {"eval", "evalsha"} & set(last_commands)


async def test_keys_that_are_not_strings_are_followed_to_another_cluster_node(tmp_path):
    with ExitStack() as stack:
        # With a spare, since a master that loses its last slot turns into a replica.
        slots = [key_slot(tag) for tag in (b"room", b"lobby", b"spare")]
        target, *_, source = start_cluster(stack, tmp_path, 4, last_nodes_slots=slots)
        store = RedisStore(f"redis://:{PASSWORD}@{HOST}:{target.port}")
        async with store.running(Inbox()):
            await store.compare_and_set("room", None, b"room", HOUR, {1: b"round"})
            await store.lobby.update(["list:entry"], [], now_ms() + HOUR)
            migrate("{room}", source, target)()
            assert await store.load_archived("room", 1) == b"round"
            migrate("{lobby}", source, target)()
            assert await store.lobby.read("list:", "list:", 1) == ["list:entry"]
