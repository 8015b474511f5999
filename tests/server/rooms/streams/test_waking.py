"""What a crowd costs, seen from inside: it is woken only for news, and after the seats."""

import asyncio

import pytest

from kmserver.middleware.clients import Client
from kmserver.rooms.rules.creation import Plan
from kmserver.rooms.streams.stream import Stream
from kmserver.services import Services
from kmserver.settings import Settings
from tests.server.ai.test_preemption import until

CROWD = 100
CLIENT = Client("address", "any", 0)


@pytest.fixture
def woken(monkeypatch):
    roles = []
    monkeypatch.setattr(Stream, "wake", lambda stream: roles.append(stream.role))
    return roles


def test_only_a_change_that_shows_wakes_spectators(tmp_path, woken):
    async def scene():
        services = Services(Settings(data_dir=str(tmp_path)))
        rooms = services.rooms
        async with rooms.running():
            host = await rooms.create(Plan("dots", {}, 1, None, True), None, None, CLIENT)
            id = host.room.id
            for token in [None] * CROWD + [host.token]:
                await services.subscriptions.subscribe(rooms.live(id), token, None, CLIENT)
            await asyncio.sleep(0.01)
            woken.clear()
            await rooms.get(id, None, CLIENT)
            await rooms.get(id, host.token, CLIENT)
            await asyncio.sleep(0.01)
            assert "spectator" not in woken
            woken.clear()
            await rooms.join(id, host.invite, None, None, None)
            await until(lambda: len(woken) > CROWD)
            await asyncio.sleep(0.05)
            assert woken == ["seat"] + ["spectator"] * CROWD
            await services.close()

    asyncio.run(scene())
