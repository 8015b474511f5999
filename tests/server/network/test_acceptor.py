import asyncio
import socket
from contextlib import ExitStack, closing

import uvloop

from kmserver.network.acceptor import Acceptor
from tools.processes import HOST


def test_a_crowd_gets_in_within_a_few_turns_of_the_loop():
    transports = []

    class Guest(asyncio.Protocol):
        def connection_made(self, transport):
            transports.append(transport)
            transport.close()

    async def let_in(listener):
        with closing(Acceptor(listener, lambda address: Guest())):
            for _ in range(10):
                await asyncio.sleep(0.001)

    with socket.create_server((HOST, 0)) as listener, ExitStack() as crowd:
        for _ in range(100):
            crowd.enter_context(socket.create_connection(listener.getsockname()))
        uvloop.run(let_in(listener))
    assert len(transports) == 100
