"""An update that a replica sends late, after another's for a later write."""

import asyncio

import pytest

from kmserver.rooms.lobby.indexer import Indexer
from kmserver.rooms.state.codec import decode
from kmserver.stores.redis import RedisStore
from tests.server.matches import agree, listed_ids, new_clock, step
from tests.server.sites import Person
from tests.server.stores.conftest import Inbox

pytestmark = pytest.mark.parametrize("site", ["redis"], indirect=True)


def send_late(site, stored):
    async def send():
        store = RedisStore(site.redis.url)
        async with store.running(Inbox()):
            indexer = Indexer(store)
            indexer.on_write(None, decode(stored))
            await indexer.wait_closed()

    asyncio.run(send())


def test_a_late_update_of_a_waiting_room_leaves_its_game_listed(site):
    clock = new_clock()
    host = site.create(clock=clock, public=True)
    waiting = site.stored(host.id)
    Person(site, 1, host.id).do("join")
    assert listed_ids(site, clock, status="playing") == [host.id]
    send_late(site, waiting)
    assert listed_ids(site, clock, status="playing") == [host.id]
    assert listed_ids(site, clock) == []


def test_a_late_update_of_a_finished_game_leaves_its_rematch_listed(site):
    clock = new_clock()
    host = site.create(clock=clock, public=True)
    guest = Person(site, 1, host.id, host.spectator().do("join")["token"])
    step(host, guest)
    host.do("resign")
    finished = site.stored(host.id)
    agree(host, guest, "rematch")
    assert listed_ids(site, clock, status="playing") == [host.id]
    send_late(site, finished)
    assert listed_ids(site, clock, status="playing") == [host.id]
