"""One subscriber's view of a room. It holds no queue: a slow reader just skips to the newest."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple

from kmcore import Player
from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules.transition import visible_fields
from kmserver.rooms.secrets import new_secret
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.rooms.view import show


class Push(NamedTuple):
    """Every kind but `room` is a stream's last. After `reconnect` the connection is closed."""

    kind: Literal["room", "replaced", "expired", "reconnect"]
    data: object = None


Role = Literal["spectator", "poll", "seat"]
"""A `poll` waits for a change on a seat's behalf. Only a `seat` stream holds the seat."""


class Stream:
    def __init__(self, live: LiveRoom, role: Role) -> None:
        self.live = live
        self.name = new_secret("stream")
        self.role = role
        self._on_close: list[Callable[[], None]] = []
        self._closed = False
        self._woken: asyncio.Future[None] | None = None

    def begin(self, first: Snapshot, you: Player | None) -> None:
        """Push what follows `first`, which the caller sends."""
        self._sent = self._checked = first.room
        self._you = you
        self._held = you if self.role == "seat" else None

    async def next(self, client: Client) -> Push:
        """A client that has overspent waits here, and then skips to the newest."""
        while True:
            await client.loop_time.turn()
            if push := self._due():
                return push
            self._woken = asyncio.get_running_loop().create_future()
            await self._woken

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def when_closed(self, callback: Callable[[], None]) -> None:
        self._on_close.append(callback)
        if self._closed:
            self.close()

    def close(self) -> None:
        self._closed = True
        while self._on_close:
            self._on_close.pop()()
        self.wake()

    def _due(self) -> Push | None:
        snapshot = self.live.snapshot
        if self._closed or self.live.damage:
            return Push("reconnect")
        if snapshot is None or snapshot.room.is_cancelled:
            return Push("expired", {"id": self.live.id})
        room = snapshot.room
        if room is self._checked:
            return None
        if self._is_rolled_back(room):
            return Push("reconnect")
        if self._held and room.seat(self._held).stream != self.name:
            return Push("replaced", {"id": room.id})
        self._checked = room
        if room.seq == self._sent.seq:
            return None
        self._sent = room
        return Push("room", show(snapshot, self._you, now_ms(), self.live.policy))

    def _is_rolled_back(self, room: RoomState) -> bool:
        """Whether the store has lost something that was sent. Only a new stream can say that."""
        sent = self._sent
        if room.revision < sent.revision or room.seq < sent.seq or room.version < sent.version:
            return True
        if room.seq == sent.seq and visible_fields(room) != visible_fields(sent):
            return True
        held = self._held
        return held is not None and room.seat(held).streams_opened < sent.seat(held).streams_opened
