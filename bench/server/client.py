"""A JSON-RPC client for the WebSocket."""

import asyncio
import contextlib
import itertools
import secrets
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tools.processes import HOST

Json = dict[str, Any]
RoomListener = Callable[[Json], None]


class RefusedError(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class UnansweredError(ConnectionError):
    """The socket closed after a call was sent, so nobody knows whether it took effect."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


def flag_time(room: Json) -> float:
    """When the clock of the player to move reaches zero, as `time.time` counts."""
    left_ms: int = room["seats"][room["state"]["turn"] - 1]["clock_ms"]
    return datetime.fromisoformat(room["now"]).timestamp() + left_ms / 1000


class Client:
    """Makes calls, and keeps the newest Room that the socket's stream has brought."""

    def __init__(self, socket: ClientConnection, on_room: RoomListener) -> None:
        self.room: Json = {}
        self._socket = socket
        self._on_room = on_room
        self._ids = itertools.count()
        self._replies: dict[int, Json] = {}
        self._message_arrived = asyncio.Event()
        self._is_open = True

    async def call(self, method: str, **params: object) -> Json:
        id = next(self._ids)
        call = {"jsonrpc": "2.0", "id": id, "method": method, "params": params}
        await self._socket.send(orjson.dumps(call), text=True)
        while id not in self._replies:
            if not self._is_open:
                raise UnansweredError(f"the socket closed before {method} was answered")
            await self.next_message()
        reply = self._replies.pop(id)
        if "error" in reply:
            raise RefusedError(reply["error"]["data"])
        result: Json = reply["result"]
        return result

    async def subscribe(self, **params: object) -> str:
        """Returns the connection."""
        subscribed = await self.call("room.subscribe", **params)
        self._on_room(subscribed["room"])
        self.room = self.room or subscribed["room"]
        return str(subscribed["connection"])

    async def next_message(self) -> None:
        """Wait for any message."""
        if self._is_open:
            self._message_arrived.clear()
            await self._message_arrived.wait()
        else:
            raise ConnectionError("the socket has closed")

    def cut(self) -> None:
        self._socket.transport.abort()

    async def read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in self._socket:
                message = orjson.loads(text)
                if "id" in message:
                    self._replies[message["id"]] = message
                elif message["method"] == "room.updated":
                    self.room = message["params"]
                    self._on_room(self.room)
                self._message_arrived.set()
        self._is_open = False
        self._message_arrived.set()


@contextlib.asynccontextmanager
async def connected(port: int, on_room: RoomListener = lambda room: None) -> AsyncIterator[Client]:
    """`on_room` is given each Room that a stream brings, as it comes."""
    address = f"ws://{HOST}:{port}/ws"
    async with connect(address, ping_interval=None, proxy=None, open_timeout=60) as socket:
        client = Client(socket, on_room)
        reader = asyncio.create_task(client.read())
        try:
            yield client
        finally:
            reader.cancel()
