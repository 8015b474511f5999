"""A room in one process, seen from inside: what it reads, and whom it charges."""

import asyncio
from functools import partial

import pytest

from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.rooms.rules import play
from kmserver.rooms.rules.creation import Plan
from kmserver.services import Services
from kmserver.settings import Settings
from kmserver.stores.sqlite import SqliteStore

HOST, STRANGER = Client("address", "host", 0), Client("address", "stranger", 0)


def in_a_room(tmp_path, scene):
    async def run():
        services = Services(Settings(data_dir=str(tmp_path)))
        async with services.running():
            seat = await services.rooms.create(Plan("dots", {}, 1, "easy", True), None, None, HOST)
            await scene(services, seat.room.id, seat.token)
            await services.close()

    asyncio.run(run())


def test_spectators_who_come_together_share_a_read(tmp_path, monkeypatch):
    loads, load = [], SqliteStore.load
    monkeypatch.setattr(SqliteStore, "load", lambda *given: loads.append(1) or load(*given))

    async def scene(services, id, token):
        rooms = services.rooms
        crowd = [
            services.subscriptions.subscribe(rooms.live(id), None, None, STRANGER)
            for _ in range(300)
        ]
        crowd += [rooms.get(id, None, STRANGER) for _ in range(300)]
        assert len(await asyncio.gather(*crowd)) == 600
        assert len(loads) == 1

    in_a_room(tmp_path, scene)


def test_nobody_shares_a_read_that_began_before_they_came(tmp_path, monkeypatch):
    load, has_read, may_answer = SqliteStore.load, asyncio.Event(), asyncio.Event()

    async def slow_load(store, id):
        stored = await load(store, id)
        has_read.set()
        await may_answer.wait()
        return stored

    async def scene(services, id, token):
        rooms = services.rooms
        monkeypatch.setattr(SqliteStore, "load", slow_load)
        early = asyncio.create_task(rooms.get(id, None, STRANGER))
        await has_read.wait()
        store = services.store  # as another replica would write
        stored = await load(store, id)
        await store.compare_and_set(id, stored, stored.replace(b'"seq":0', b'"seq":1'), 60_000)
        late = asyncio.create_task(rooms.get(id, None, STRANGER))
        await asyncio.sleep(0)
        may_answer.set()
        assert [room.seq for room in await asyncio.gather(early, late)] == [0, 1]

    in_a_room(tmp_path, scene)


def test_only_an_accepted_call_changes_who_pays_for_the_computer(tmp_path):
    async def scene(services, id, token):
        rooms = services.rooms
        live = rooms.live(id)
        for given, move in [("not a token", "a1-b1"), (token, "z9")]:
            with pytest.raises(ProblemError):
                await rooms.act(id, given, partial(play.move, move=move, version=0), None, STRANGER)
            assert live.payer is HOST
        await rooms.act(id, token, partial(play.move, move="a1-b1", version=0), None, STRANGER)
        assert live.payer is STRANGER

    in_a_room(tmp_path, scene)
