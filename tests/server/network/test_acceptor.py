import asyncio
import socket
from collections import Counter
from contextlib import ExitStack, closing

import pytest
import uvloop

from kmserver.network.acceptor import Acceptor
from tools.processes import HOST


@pytest.mark.parametrize(("is_set_up", "batches"), [(True, [12] * 8 + [4]), (False, [100])])
def test_a_crowd_is_accepted_in_batches_that_are_small_if_dear(is_set_up, batches):
    taken = Counter()

    async def let_in(listener):
        def take(connection, address):
            connection.close()
            taken[iteration] += 1
            return is_set_up

        with closing(Acceptor(listener, take)):
            for iteration in range(20):  # noqa: B007
                await asyncio.sleep(0)

    with socket.create_server((HOST, 0)) as listener, ExitStack() as crowd:
        for _ in range(100):
            crowd.enter_context(socket.create_connection(listener.getsockname()))
        uvloop.run(let_in(listener))
    assert [*taken.values()] == batches
