"""One open WebSocket: its JSON-RPC calls, and the pushes of the rooms that it subscribes to."""

import asyncio
import contextlib
import itertools
from collections.abc import Coroutine
from typing import Any

from starlette.status import WS_1012_SERVICE_RESTART
from starlette.types import Receive, Send

from kmserver import wire
from kmserver.operations.caller import Caller, Origin
from kmserver.problems import ProblemError
from kmserver.rooms.streams.stream import Push, Stream
from kmserver.services import Services
from kmserver.transports.jsonrpc import answer

_MESSAGES_AT_ONCE = 64  # past this the socket is not read, which bounds what a client can pile up
_BYTES_A_MESSAGE = 16 * 1024  # a larger one counts as several
_SLOW_MESSAGES_AT_ONCE = 32  # fewer, so that searches and long polls never stop the reading
_NOTIFICATIONS = {"room": "room.updated", "replaced": "room.replaced", "expired": "room.expired"}
_IF_STILL_OPEN = contextlib.suppress(OSError, RuntimeError)  # closed by the client, or by us


class Session:
    def __init__(self, send: Send, services: Services, origin: Origin) -> None:
        self._send = send
        self._services = services
        self._origin = origin
        self._numbers = itertools.count(1)
        self._gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._places = asyncio.Semaphore(_MESSAGES_AT_ONCE)
        self._replying = asyncio.Lock()
        self._calls: set[asyncio.Task[None]] = set()
        self._pumps: set[asyncio.Task[None]] = set()
        self._slow: set[object] = set()
        self._streams: dict[str, Stream] = {}

    async def serve(self, receive: Receive) -> None:
        try:
            while (message := await receive())["type"] == "websocket.receive":
                content = message.get("bytes") or (message.get("text") or "").encode()
                for _ in range(_weight(content)):
                    await self._places.acquire()
                _start(self._answer(content), self._calls)
        finally:
            self._gone.set_result(None)
            try:
                # Writes under way come first, or they would mark the seat connected again.
                await asyncio.gather(*self._calls)
            finally:
                while self._streams:
                    self._streams.popitem()[1].close()

    async def retire(self) -> None:
        """Answer the calls under way, and then have the client connect again."""
        if self._calls:
            await asyncio.wait(self._calls)
        await self._close()

    async def _answer(self, message: bytes) -> None:
        opened: list[Stream] = []
        call = asyncio.current_task()
        origin = Origin(self._origin.client, f"{self._origin.request_id}.{next(self._numbers)}")
        caller = Caller(
            self._services, "ws", origin, lambda: self._gone, opened, lambda: self._admit_slow(call)
        )
        try:
            reply = await answer(message, caller)
            for stream in opened:
                if older := self._streams.get(_place(stream)):
                    older.close()
                self._streams[_place(stream)] = stream
            if reply:
                async with self._replying:  # so that only one waits, encoded, for a slow reader
                    await self._write(reply)
            for stream in opened:  # only now, so that no push overtakes the reply
                _start(self._pump(stream), self._pumps)
        finally:
            self._slow.discard(call)
            for _ in range(_weight(message)):
                self._places.release()

    def _admit_slow(self, call: object) -> None:
        if call not in self._slow and len(self._slow) >= _SLOW_MESSAGES_AT_ONCE:
            raise ProblemError("overloaded", "too many slow calls are under way on this socket")
        self._slow.add(call)

    async def _pump(self, stream: Stream) -> None:
        with contextlib.closing(stream):
            while (push := await stream.next()).kind == "room":
                await self._write(_notification(push))
        if self._streams.get(_place(stream)) is not stream:  # this session closed it
            return
        del self._streams[_place(stream)]
        if push.kind != "reconnect":
            await self._write(_notification(push))
        elif not self._services.closing:  # then `retire` does it, when the calls are answered
            await self._close()

    async def _close(self) -> None:
        with _IF_STILL_OPEN:
            await self._send({"type": "websocket.close", "code": WS_1012_SERVICE_RESTART})

    async def _write(self, message: object) -> None:
        with _IF_STILL_OPEN:
            await self._send({"type": "websocket.send", "text": wire.encode(message).decode()})


def _weight(message: bytes) -> int:
    return 1 + min(len(message), wire.MAX_BYTES) // _BYTES_A_MESSAGE


def _place(stream: Stream) -> str:
    """A socket watches a room only once. A seat's streams replace each other by themselves."""
    return stream.live.id if stream.role == "spectator" else stream.name


def _notification(push: Push) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": _NOTIFICATIONS[push.kind], "params": push.data}


def _start(work: Coroutine[Any, Any, None], running: set[asyncio.Task[None]]) -> None:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)
