"""One open WebSocket: its JSON-RPC calls, and the pushes of the rooms that it subscribes to."""

import asyncio
import contextlib
import itertools
from collections.abc import Coroutine
from typing import Any

from starlette.status import WS_1012_SERVICE_RESTART
from starlette.websockets import WebSocket, WebSocketDisconnect

from kmserver import wire
from kmserver.middleware.context import RequestContext
from kmserver.operations.caller import Caller
from kmserver.problems import ProblemError
from kmserver.rooms.streams.stream import Push, Stream
from kmserver.services import Services
from kmserver.transports.jsonrpc import answer

_MESSAGES_AT_ONCE = 64  # past this the socket is not read, which bounds what a client can pile up
_BYTES_A_MESSAGE = 16 * 1024  # a larger one counts as several
_SLOW_MESSAGES_AT_ONCE = 32  # fewer, so that searches and long polls never stop the reading
_NOTIFICATIONS = {"room": "room.updated", "replaced": "room.replaced", "expired": "room.expired"}
_IF_STILL_OPEN = contextlib.suppress(
    WebSocketDisconnect, RuntimeError
)  # closed by the client, or by us


class Session:
    def __init__(self, socket: WebSocket, services: Services, context: RequestContext) -> None:
        self._socket = socket
        self._services = services
        self._context = context
        self._numbers = itertools.count(1)
        self._disconnect: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._capacity = asyncio.Semaphore(_MESSAGES_AT_ONCE)
        self._replying = asyncio.Lock()
        self._calls: set[asyncio.Task[None]] = set()
        self._pumps: set[asyncio.Task[None]] = set()
        self._slow: set[object] = set()
        self._streams: dict[str, Stream] = {}

    async def serve(self) -> None:
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                content = message.get("bytes") or (message.get("text") or "").encode()
                for _ in range(_weight(content)):
                    await self._capacity.acquire()
                _start(self._answer(content), self._calls)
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

    async def _answer(self, message: bytes) -> None:
        opened: list[Stream] = []
        call = asyncio.current_task()
        context = RequestContext(
            self._context.client, f"{self._context.request_id}.{next(self._numbers)}"
        )
        caller = Caller(
            self._services,
            "ws",
            context,
            lambda: self._disconnect,
            opened,
            lambda: self._admit_slow(call),
        )
        try:
            reply = await answer(message, caller)
            for stream in opened:
                if older := self._streams.get(_subscription_key(stream)):
                    older.close()
                self._streams[_subscription_key(stream)] = stream
            if reply:
                async with self._replying:  # so that only one waits, encoded, for a slow reader
                    await self._write(reply)
            for stream in opened:  # only now, so that no push overtakes the reply
                _start(self._pump(stream), self._pumps)
        finally:
            self._slow.discard(call)
            for _ in range(_weight(message)):
                self._capacity.release()

    def _admit_slow(self, call: object) -> None:
        if call not in self._slow and len(self._slow) >= _SLOW_MESSAGES_AT_ONCE:
            raise ProblemError("overloaded", "too many slow calls are under way on this socket")
        self._slow.add(call)

    async def _pump(self, stream: Stream) -> None:
        with contextlib.closing(stream):
            while (push := await stream.next()).kind == "room":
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
    return 1 + min(len(message), wire.MAX_BYTES) // _BYTES_A_MESSAGE


def _subscription_key(stream: Stream) -> str:
    """A socket watches a room only once. A seat's streams replace each other by themselves."""
    return stream.live.id if stream.role == "spectator" else stream.name


def _notification(push: Push) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": _NOTIFICATIONS[push.kind], "params": push.data}


def _start(work: Coroutine[Any, Any, None], running: set[asyncio.Task[None]]) -> None:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)
