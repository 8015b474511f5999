"""JSON-RPC on the WebSocket /ws, with the pushes of the rooms that it subscribes to."""

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.status import WS_1012_SERVICE_RESTART
from starlette.websockets import WebSocket, WebSocketDisconnect

from kmserver import wire
from kmserver.operations.caller import Caller
from kmserver.rooms.stream import Stream
from kmserver.services import Services
from kmserver.transports.jsonrpc import answer

_MESSAGES_AT_ONCE = 32  # past this the socket is not read, which bounds what a client can pile up
_NOTIFICATIONS = {"room": "room.updated", "replaced": "room.replaced", "expired": "room.expired"}
_ALREADY_CLOSED = (WebSocketDisconnect, RuntimeError)


def route(services: Services) -> WebSocketRoute:
    async def endpoint(socket: WebSocket) -> None:
        if _is_allowed(socket, services.settings.allowed_origins):
            await socket.accept()
            await _Session(socket, services).serve()
        else:
            await socket.close()

    return WebSocketRoute("/ws", endpoint)


def _is_allowed(socket: WebSocket, origins: list[str]) -> bool:
    """Browsers don't apply CORS to a WebSocket, so the server has to."""
    origin = socket.headers.get("origin")
    if origin is None or "*" in origins or origin in origins:
        return True
    return origin.partition("://")[2] == socket.headers.get("host")


class _Session:
    def __init__(self, socket: WebSocket, services: Services) -> None:
        self._socket = socket
        self._services = services
        self._gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._places = asyncio.Semaphore(_MESSAGES_AT_ONCE)
        self._calls: set[asyncio.Task[None]] = set()
        self._pumps: set[asyncio.Task[None]] = set()
        self._streams: set[Stream] = set()

    async def serve(self) -> None:
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                await self._places.acquire()
                content = message.get("bytes") or (message.get("text") or "").encode()
                _start(self._answer(content), self._calls)
        finally:
            self._gone.set_result(None)
            try:
                # Writes under way come first, or they would mark the seat connected again.
                await asyncio.gather(*self._calls)
            finally:
                for stream in list(self._streams):
                    stream.close()

    async def _answer(self, message: bytes) -> None:
        opened: list[Stream] = []
        try:
            reply = await answer(message, Caller(self._services, lambda: self._gone, opened))
            self._streams.update(opened)
            if reply:
                await self._send(reply)
            for stream in opened:  # only now, so that no push overtakes the reply
                _start(self._pump(stream), self._pumps)
        finally:
            self._places.release()

    async def _pump(self, stream: Stream) -> None:
        with contextlib.closing(stream):
            while (push := await stream.next()).kind == "room":
                await self._notify(*push)
        self._streams.remove(stream)
        if push.kind != "reconnect":
            await self._notify(*push)
        elif not self._gone.done():
            with contextlib.suppress(*_ALREADY_CLOSED):
                await self._socket.close(WS_1012_SERVICE_RESTART)

    async def _notify(self, kind: str, data: object) -> None:
        await self._send({"jsonrpc": "2.0", "method": _NOTIFICATIONS[kind], "params": data})

    async def _send(self, message: object) -> None:
        with contextlib.suppress(*_ALREADY_CLOSED):
            await self._socket.send_text(wire.encode(message).decode())


def _start(work: Coroutine[Any, Any, None], running: set[asyncio.Task[None]]) -> None:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)
