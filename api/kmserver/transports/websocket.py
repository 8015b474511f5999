"""JSON-RPC on the WebSocket /ws, with the pushes of the rooms that it subscribes to."""

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any

from starlette.datastructures import Headers
from starlette.status import WS_1012_SERVICE_RESTART
from starlette.types import Receive, Scope, Send

from kmserver import wire
from kmserver.operations.caller import Caller
from kmserver.problems import ProblemError
from kmserver.rooms.stream import Push, Stream
from kmserver.services import Services
from kmserver.transports.jsonrpc import answer

_MESSAGES_AT_ONCE = 64  # past this the socket is not read, which bounds what a client can pile up
_SLOW_MESSAGES_AT_ONCE = 32  # fewer, so that searches and long polls never stop the reading
_NOTIFICATIONS = {"room": "room.updated", "replaced": "room.replaced", "expired": "room.expired"}
_IF_STILL_OPEN = contextlib.suppress(OSError, RuntimeError)  # closed by the client, or by us


class Endpoint:
    """Plain ASGI: each move sends three messages, and every layer around them shows in its cost."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()  # the request to connect
        if self._is_allowed(Headers(scope=scope)):
            await send({"type": "websocket.accept"})
            await _Session(send, self._services).serve(receive)
        else:
            await send({"type": "websocket.close"})

    def _is_allowed(self, headers: Headers) -> bool:
        """Browsers don't apply CORS to a WebSocket, so the server has to."""
        origin, allowed = headers.get("origin"), self._services.settings.allowed_origins
        if origin is None or "*" in allowed or origin in allowed:
            return True
        return origin.partition("://")[2] == headers.get("host")


class _Session:
    def __init__(self, send: Send, services: Services) -> None:
        self._send = send
        self._services = services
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
                await self._places.acquire()
                content = message.get("bytes") or (message.get("text") or "").encode()
                _start(self._answer(content), self._calls)
        finally:
            self._gone.set_result(None)
            try:
                # Writes under way come first, or they would mark the seat connected again.
                await asyncio.gather(*self._calls)
            finally:
                while self._streams:
                    self._streams.popitem()[1].close()

    async def _answer(self, message: bytes) -> None:
        opened: list[Stream] = []
        call = asyncio.current_task()
        caller = Caller(self._services, lambda: self._gone, opened, lambda: self._admit_slow(call))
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
        if push.kind == "reconnect":
            with _IF_STILL_OPEN:
                await self._send({"type": "websocket.close", "code": WS_1012_SERVICE_RESTART})
        else:
            await self._write(_notification(push))

    async def _write(self, message: object) -> None:
        with _IF_STILL_OPEN:
            await self._send({"type": "websocket.send", "text": wire.encode(message).decode()})


def _place(stream: Stream) -> str:
    """A socket watches a room only once. A seat's streams replace each other by themselves."""
    return stream.live.id if stream.role == "spectator" else stream.name


def _notification(push: Push) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": _NOTIFICATIONS[push.kind], "params": push.data}


def _start(work: Coroutine[Any, Any, None], running: set[asyncio.Task[None]]) -> None:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)
