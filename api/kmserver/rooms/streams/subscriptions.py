"""Opens streams and long polls.

Each subscribes before it reads, so every write is either in its first room or published to it.
"""

import asyncio
import contextlib

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.rooms import view
from kmserver.rooms.live import LiveRoom
from kmserver.rooms.rules import presence, seats
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.secrets import hash_secret
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.rooms.streams.hub import StreamHub
from kmserver.rooms.streams.stream import Stream
from kmserver.stores import Store, store_deadline


class Subscriptions:
    def __init__(self, store: Store, hub: StreamHub) -> None:
        self._store, self._hub = store, hub

    async def poll(
        self, live: LiveRoom, seen: view.Room, seconds: float, client: Client
    ) -> view.Room:
        stream = self._hub.open(live, "poll" if seen.you else "spectator")
        with contextlib.closing(stream):
            snapshot = await self._watch_and_read(live, client)
            if snapshot.room.seq == seen.seq:
                stream.begin(snapshot, seen.you)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        if isinstance(pushed := (await stream.next(client)).data, view.Room):
                            return pushed
                snapshot = await live.read(client)
        return view.show(snapshot, seen.you, now_ms(), live.policy)

    async def subscribe(
        self, live: LiveRoom, token: str | None, resume: str | None, client: Client
    ) -> tuple[view.Subscribed, Stream]:
        """Open a stream, which the caller must close."""
        token_hash = None if token is None else hash_secret(token)
        stream = self._hub.open(live, "seat" if token_hash else "spectator")
        try:
            if token_hash:
                snapshot = await self._watch_and_attach(stream, token_hash, resume)
            else:
                snapshot = await self._watch_and_read(live, client)
        except BaseException:
            stream.close()
            raise
        you = seats.find(snapshot.room, token_hash) if token_hash else None
        stream.begin(snapshot, you)
        connection = snapshot.room.seat(you).connection if you else resume
        room = view.show(snapshot, you, now_ms(), live.policy)
        return view.Subscribed(room, connection or stream.name), stream

    async def _watch_and_read(self, live: LiveRoom, client: Client) -> Snapshot:
        async with store_deadline():
            await self._store.watch(live.id)
        return await live.read(client)

    async def _watch_and_attach(
        self, stream: Stream, token_hash: str, resume: str | None
    ) -> Snapshot:
        def attach(room: RoomState, context: RuleContext) -> RoomState:
            return presence.attach(room, seats.find(room, token_hash), context, stream.name, resume)

        async with store_deadline():
            await self._store.watch(stream.live.id)
            return await stream.live.change(attach, token_hash)
