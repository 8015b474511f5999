"""Automatic pipelining: calls that wait together share one pipeline, and so its CPU cost.

Each node has one pipeline in flight at most, so no burst of calls can exhaust redis-py's pool,
and a node that hangs delays no other.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from kmserver.stores.redis.tasks import cancel

Node = TypeVar("Node")

_MAX_BATCH = 256
_TIMEOUT_SECONDS = 2  # by then its callers have given up, and the connection is dropped


class Command(NamedTuple):
    key: str
    words: tuple[str | bytes | int, ...]


class Batcher(Generic[Node]):
    def __init__(self, send: Callable[[Node, list[Command]], Awaitable[Sequence[Any]]]) -> None:
        """`send` returns a reply or an exception for each command."""
        self._send = send
        self._queues: dict[Node, deque[tuple[Command, asyncio.Future[Any]]]] = {}
        self._senders: set[asyncio.Task[None]] = set()

    def submit(self, node: Node, command: Command) -> asyncio.Future[Any]:
        """Cancelling the reply withdraws a command that is not yet sent, and harms no other."""
        if node not in self._queues:
            self._queues[node] = deque()
            sender = asyncio.create_task(self._drain(node))
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        reply = asyncio.get_running_loop().create_future()
        self._queues[node].append((command, reply))
        return reply

    async def aclose(self) -> None:
        await cancel(*self._senders)
        for queue in self._queues.values():
            for _, reply in queue:
                _settle(reply, ConnectionError("the connection was closed"))

    async def _drain(self, node: Node) -> None:
        queue = self._queues[node]
        while queue:
            calls = [queue.popleft() for _ in range(min(len(queue), _MAX_BATCH))]
            if calls := [(command, reply) for command, reply in calls if not reply.cancelled()]:
                await self._run(node, calls)
        del self._queues[node]

    async def _run(self, node: Node, calls: list[tuple[Command, asyncio.Future[Any]]]) -> None:
        answers: Sequence[Any] = [ConnectionError("the connection was closed")] * len(calls)
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                answers = await self._send(node, [command for command, _ in calls])
        except Exception as error:
            answers = [error] * len(calls)
        finally:
            for (_, reply), answer in zip(calls, answers, strict=True):
                _settle(reply, answer)


def _settle(reply: asyncio.Future[Any], answer: object) -> None:
    if reply.done():
        return
    if isinstance(answer, Exception):
        reply.set_exception(answer)
    else:
        reply.set_result(answer)
