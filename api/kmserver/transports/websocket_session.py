"""One open WebSocket: its JSON-RPC calls, and the pushes of the rooms that it subscribes to."""

import asyncio
import contextlib
import itertools
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from starlette.status import WS_1012_SERVICE_RESTART
from starlette.websockets import WebSocket, WebSocketDisconnect

from kmserver import wire
from kmserver.middleware.byte_budget import ByteBudget
from kmserver.middleware.context import RequestContext
from kmserver.operations.caller import Caller, SlowKind
from kmserver.operations.search_turns import SearchTurns
from kmserver.problems import ProblemError
from kmserver.rooms.streams.stream import Push, Stream
from kmserver.services import Services
from kmserver.transports.jsonrpc import answer

T = TypeVar("T")

_BYTES_UNDER_WAY = 1 << 20  # past this the socket is not read
_MESSAGE_OVERHEAD = 8 * 1024  # so at most 128 messages
_SLOW_MESSAGES: dict[SlowKind, int] = {"search": 64, "poll": 32}  # too few to stop the reading
_NOTIFICATIONS = {"room": "room.updated", "replaced": "room.replaced", "expired": "room.expired"}
_IF_STILL_OPEN = contextlib.suppress(WebSocketDisconnect, RuntimeError)


class Session:
    def __init__(self, socket: WebSocket, services: Services, context: RequestContext) -> None:
        self._socket = socket
        self._services = services
        self._context = context
        self._numbers = itertools.count(1)
        self._disconnect: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._loop_time = context.client.loop_time
        self._budgets = ByteBudget(_BYTES_UNDER_WAY), context.client.bytes_under_way
        self._turns = SearchTurns(services.limits.searches, context.client)
        self._replying = asyncio.Lock()
        self._calls: set[asyncio.Task[None]] = set()
        self._pumps: set[asyncio.Task[None]] = set()
        self._slow: dict[SlowKind, set[object]] = {"search": set(), "poll": set()}
        self._streams: dict[str, Stream] = {}

    async def serve(self) -> None:
        try:
            while await self._take_message():
                pass
        finally:
            self._disconnect.set_result(None)
            try:
                # Writes under way come first, or they would mark the seat connected again.
                await asyncio.gather(*self._calls)
            finally:
                while self._streams:
                    self._streams.popitem()[1].close()

    async def drain(self) -> None:
        """Answer the calls under way, and then have the client connect again."""
        if self._calls:
            await asyncio.wait(self._calls)
        await self._close()

    async def _take_message(self) -> bool:
        """False once the socket has closed."""
        message = await self._socket.receive()
        if message["type"] != "websocket.receive":
            return False
        content = message.get("bytes") or (message.pop("text", None) or "").encode()
        for budget in self._budgets:
            await budget.acquire(_weight(content))
        self._start(self._answer, content, self._calls)
        return True

    async def _answer(self, message: bytes) -> None:
        opened: list[Stream] = []
        task = asyncio.current_task()
        context = self._context._replace(
            request_id=f"{self._context.request_id}.{next(self._numbers)}"
        )
        admit_slow = partial(self._admit_slow, task)
        caller = Caller(
            self._services,
            "ws",
            context,
            self._socket,
            lambda: self._disconnect,
            opened,
            admit_slow,
            self._turns,
        )
        try:
            await self._loop_time.turn()
            reply = await answer(message, caller)
            for stream in opened:
                if older := self._streams.get(_subscription_key(stream)):
                    older.close()
                self._streams[_subscription_key(stream)] = stream
            if reply:
                async with self._replying:  # so that only one waits, encoded, for a slow reader
                    await self._write(reply)
            for stream in opened:  # only now, so that no push overtakes the reply
                self._start(self._pump, stream, self._pumps)
        finally:
            for tasks in self._slow.values():
                tasks.discard(task)
            for budget in self._budgets:
                budget.release(_weight(message))

    def _admit_slow(self, task: object, kind: SlowKind) -> None:
        tasks = self._slow[kind]
        if task not in tasks and len(tasks) >= _SLOW_MESSAGES[kind]:
            raise ProblemError("overloaded", "too many slow calls are under way on this socket")
        tasks.add(task)

    def _start(
        self, work: Callable[[T], Awaitable[None]], argument: T, running: set[asyncio.Task[None]]
    ) -> None:
        task = asyncio.create_task(self._loop_time.run(work, argument))
        running.add(task)
        task.add_done_callback(running.discard)

    async def _pump(self, stream: Stream) -> None:
        with contextlib.closing(stream):
            while (push := await stream.next(self._context.client)).kind == "room":
                await self._write(_notification(push))
        if self._streams.get(_subscription_key(stream)) is not stream:  # this session closed it
            return
        del self._streams[_subscription_key(stream)]
        if push.kind != "reconnect":
            await self._write(_notification(push))
        elif not self._services.closing:  # then `drain` does it, when the calls are answered
            await self._close()

    async def _close(self) -> None:
        with _IF_STILL_OPEN:
            await self._socket.close(WS_1012_SERVICE_RESTART)

    async def _write(self, message: object) -> None:
        with _IF_STILL_OPEN:
            await self._socket.send_text(wire.encode(message).decode())


def _weight(message: bytes) -> int:
    return min(_MESSAGE_OVERHEAD + len(message), _BYTES_UNDER_WAY)


def _subscription_key(stream: Stream) -> str:
    """A socket watches a room only once. A seat's streams replace each other by themselves."""
    return stream.live.id if stream.role == "spectator" else stream.name


def _notification(push: Push) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": _NOTIFICATIONS[push.kind], "params": push.data}
