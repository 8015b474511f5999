import asyncio
import socket
from contextlib import ExitStack

import pytest

from kmserver.middleware.clients import Client
from kmserver.network import quotas
from kmserver.network.backlog import SETUPS_AN_ITERATION, Backlog


def test_a_peer_in_debt_waits_alone_and_loses_its_oldest_connections(monkeypatch, caplog):
    monkeypatch.setattr(quotas, "CONNECTIONS_A_CLIENT", 3)
    caplog.set_level("INFO")
    served = asyncio.Queue()

    class Guest(asyncio.Protocol):
        def __init__(self, peer):
            self.name = peer.name

        def connection_made(self, transport):
            transport.write(b"welcome")
            transport.close()

        def connection_lost(self, exc):
            served.put_nowait(self.name)

    async def scene(ours):
        backlog, greedy = Backlog(Guest), Client("peer", "greedy", 1)
        for _ in range(5):
            greedy.loop_time.charge(1)
        for each in ours[:5]:
            backlog.add(each, greedy)
        backlog.add(ours[5], Client("peer", "modest", 1))
        assert [await served.get() for _ in range(4)] == ["modest", *["greedy"] * 3]

    with ExitStack() as stack:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(6)]
        asyncio.run(scene([ours for ours, _ in pairs]))
        assert [theirs.recv(16) for _, theirs in pairs] == [b""] * 2 + [b"welcome"] * 4
    assert [record.fields["count"] for record in caplog.records] == [2]


@pytest.mark.parametrize("addresses", [1, 50])
def test_a_returning_peer_does_not_wait_for_a_crowd(addresses):
    served = asyncio.Queue()

    class Guest(asyncio.Protocol):
        def __init__(self, peer):
            self.name = peer.name

        def connection_made(self, transport):
            transport.close()

        def connection_lost(self, exc):
            served.put_nowait(self.name)

    async def scene(ours):
        backlog, crowd = Backlog(Guest), [Client("peer", "crowd", 0) for _ in range(addresses)]
        backlog.add(ours.pop(), late := Client("peer", "late", 0))
        await served.get()
        for number, each in enumerate(ours[:-1]):
            backlog.add(each, crowd[number % addresses])
        backlog.add(ours[-1], late)
        assert [await served.get() for _ in ours].index("late") < SETUPS_AN_ITERATION

    with ExitStack() as stack:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(51)]
        asyncio.run(scene([ours for ours, _ in pairs]))
