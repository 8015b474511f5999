import asyncio
import socket
from collections import Counter
from contextlib import ExitStack, closing

import pytest
import uvloop

from kmserver.network.acceptor import Acceptor
from tools.processes import HOST


@pytest.mark.parametrize(("room", "batches"), [(1000, [256, 44]), (50, [50])])
def test_a_crowd_is_accepted_in_batches_while_there_is_room(room, batches):
    taken = Counter()

    class Backlog:
        iteration, is_full = 0, False

        def add(self, connection, peer):
            connection.close()
            taken[self.iteration] += 1
            self.is_full = taken.total() >= room

    async def let_in(listener):
        backlog = Backlog()
        with closing(Acceptor(listener, backlog, str)):
            for _ in range(20):
                backlog.iteration += 1
                await asyncio.sleep(0)

    with socket.create_server((HOST, 0), backlog=512) as listener, ExitStack() as crowd:
        for _ in range(300):
            crowd.enter_context(socket.create_connection(listener.getsockname()))
        uvloop.run(let_in(listener))
    assert [*taken.values()] == batches
