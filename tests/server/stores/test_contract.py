"""What both stores promise."""

import asyncio

import pytest

from kmserver.rooms.secrets import new_secret
from kmserver.telemetry.metrics import REGISTRY
from tests.server.stores.conftest import HOUR

pytestmark = pytest.mark.anyio


@pytest.fixture
def id():
    return new_secret("room")


async def test_a_room_is_made_once(store, id):
    assert await store.load(id) is None
    assert await store.compare_and_set(id, None, b"\0\xff first", HOUR) == (True, None)
    assert await store.compare_and_set(id, None, b"second", HOUR) == (False, b"\0\xff first")
    assert await store.load(id) == b"\0\xff first"


async def test_a_write_needs_the_exact_old_bytes(store, id):
    assert await store.compare_and_set(id, b"1", b"2", HOUR) == (False, None)
    await store.compare_and_set(id, None, b"1", HOUR)
    assert await store.compare_and_set(id, b"1 ", b"2", HOUR) == (False, b"1")
    assert await store.compare_and_set(id, b"1", b"2", HOUR) == (True, None)
    assert await store.compare_and_set(id, b"1", b"2", HOUR) == (False, b"2")


async def test_one_of_many_writes_wins(store, id):
    await store.compare_and_set(id, None, b"old", HOUR)
    results = await asyncio.gather(
        *(store.compare_and_set(id, b"old", b"%d" % n, HOUR) for n in range(300))
    )
    [winner] = [n for n, result in enumerate(results) if result.done]
    assert await store.load(id) == b"%d" % winner


async def test_each_write_sets_the_lifetime(store, id):
    await store.compare_and_set(id, None, b"1", HOUR)
    await store.compare_and_set(id, b"1", b"2", 20)
    await asyncio.sleep(0.05)
    assert await store.load(id) is None
    assert await store.compare_and_set(id, b"2", b"3", HOUR) == (False, None)
    assert await store.compare_and_set(id, None, b"3", HOUR) == (True, None)


async def test_only_what_is_stored_and_watched_is_published_in_order(store, id):
    marker = new_secret("room")
    await store.compare_and_set(id, None, b"unwatched", HOUR)
    await asyncio.gather(store.watch(id), store.watch(id), store.watch(marker))
    await store.compare_and_set(id, b"unwatched", b"1", HOUR)
    await store.compare_and_set(id, b"wrong", b"refused", HOUR)
    await store.compare_and_set(id, b"1", b"2", HOUR)
    assert [await store.inbox.next() for _ in range(2)] == [(id, b"1"), (id, b"2")]
    store.unwatch(id)
    await store.compare_and_set(id, b"2", b"unwatched", HOUR)
    await store.compare_and_set(marker, None, b"end", HOUR)
    assert await store.inbox.next() == (marker, b"end")


async def test_a_call_that_is_given_up_harms_no_other(store, id):
    await store.compare_and_set(id, None, b"1", HOUR)
    abandoned = asyncio.create_task(store.load(new_secret("room")))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await store.load(id) == b"1"


async def test_calls_are_timed_by_command(store, id):
    def count(command):
        return REGISTRY.get_sample_value("kmcore_store_seconds_count", {"command": command})

    loads, writes = count("load"), count("compare_and_set")
    await store.compare_and_set(id, None, b"1", HOUR)
    await asyncio.gather(store.load(id), store.load(id))
    assert (count("load"), count("compare_and_set")) == (loads + 2, writes + 1)


async def test_rooms_outlive_the_process(open_store, id):
    async with open_store() as store:
        await store.compare_and_set(id, None, b"1", HOUR)
    async with open_store() as store:
        assert await store.load(id) == b"1"


async def test_the_archive_is_written_with_the_room_or_not_at_all(store, id):
    await store.compare_and_set(id, None, b"1", HOUR)
    await store.compare_and_set(id, b"wrong", b"2", HOUR, {1: b"refused"})
    assert await store.load_archived(id, 1) is None
    await store.compare_and_set(id, b"1", b"2", HOUR, {1: b"\0\xff first"})
    await store.compare_and_set(id, b"2", b"3", HOUR, {0: b"second"})
    await store.compare_and_set(id, b"3", b"4", HOUR, {0: b"third"})
    slots = [await store.load_archived(id, slot) for slot in range(3)]
    assert slots == [b"third", b"\0\xff first", None]


async def test_the_archive_lasts_just_as_long_as_its_room(store, id):
    await store.compare_and_set(id, None, b"1", 2000, {1: b"round"})
    await store.compare_and_set(id, b"1", b"2", HOUR, {})
    await asyncio.sleep(2.05)
    assert await store.load_archived(id, 1) == b"round"
    await store.compare_and_set(id, b"2", b"3", 1, {})
    await asyncio.sleep(0.02)
    assert await store.load_archived(id, 1) is None
    await store.compare_and_set(id, None, b"another room", HOUR)
    assert await store.load_archived(id, 1) is None
