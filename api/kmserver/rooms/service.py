"""The room operations: secrets go in as hashes, the rules decide, and the store confirms."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial
from weakref import WeakValueDictionary

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.rooms import view
from kmserver.rooms.computer import Computer
from kmserver.rooms.live import LiveRoom, Observer, no_such_room
from kmserver.rooms.rules import presence, reply, seats
from kmserver.rooms.rules.context import Action, Policy, RuleContext
from kmserver.rooms.rules.transition import no_change
from kmserver.rooms.secrets import hash_secret, is_room_id, new_secret
from kmserver.rooms.state.cache import RoomCache
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.rooms.streams.hub import StreamHub
from kmserver.rooms.streams.stream import Stream
from kmserver.stores import Store, store_deadline


class Rooms:
    def __init__(
        self, store: Store, computer: Computer, policy: Policy, hub: StreamHub, cache_size: int
    ) -> None:
        self._store = store
        self._policy = policy
        self._computer = computer
        self._hub = hub
        # A room stays in this process while a call, a stream or a search uses it, or it is cached.
        self._live: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._cache = RoomCache(cache_size)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._store.running(self._hub):
            yield
            await self._hub.wait_closed()
            await self._computer.stop()

    async def create(
        self, plan: seats.Plan, key: str | None, record: str | None, client: Client
    ) -> view.HostSeat:
        live = self._room(new_secret("room", key))
        token = new_secret("host", key)
        invite = None if plan.level else new_secret("invite", key)
        context, host = live.context(), hash_secret(token)
        room = seats.open_room(live.id, plan, context, host, invite and hash_secret(invite), record)
        async with store_deadline():
            snapshot = await live.create(reply.claim(room, context), client)
            if snapshot is None:  # a retry, whose key has led to the same id
                snapshot = await _act(live, host, seats.no_action, record, client)
        return view.HostSeat(_show(snapshot, host), plan.seat, token, invite)

    async def join(self, id: str, invite: str, key: str | None, record: str | None) -> view.Seat:
        token = new_secret(f"guest of {id}", key)
        guest = hash_secret(token)
        change = partial(seats.join, token=guest, invite=hash_secret(invite), record=record)
        snapshot = await self._room(id).change(change)
        return view.Seat(_show(snapshot, guest), seats.find(snapshot.room, guest), token)

    async def act(
        self, id: str, token: str, action: Action, record: str | None, client: Client
    ) -> view.Room:
        live, token_hash = self._room(id), hash_secret(token)
        return _show(await _act(live, token_hash, action, record, client), token_hash)

    async def get(self, id: str, token: str | None, client: Client) -> view.Room:
        if token is None:
            return _show(await self._room(id).read(client), None)
        token_hash = hash_secret(token)
        return _show(await self._room(id).change(no_change, token_hash), token_hash)

    async def wait_for_change(self, seen: view.Room, seconds: float, client: Client) -> view.Room:
        live = self._room(seen.id)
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
        return view.show(snapshot, seen.you, now_ms())

    async def subscribe(
        self, id: str, token: str | None, resume: str | None, client: Client
    ) -> tuple[view.Subscribed, Stream]:
        """Open a stream, which the caller must close."""
        live = self._room(id)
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
        room = _show(snapshot, token_hash)
        stream.begin(snapshot, room.you)
        connection = snapshot.room.seat(room.you).connection if room.you else resume
        return view.Subscribed(room, connection or stream.name), stream

    async def _watch_and_read(self, live: LiveRoom, client: Client) -> Snapshot:
        # In this order, every write is either in the snapshot or published to us afterwards.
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

    def _room(self, id: str) -> LiveRoom:
        if live := self._live.get(id):
            return live
        if not is_room_id(id):
            raise no_such_room()
        observers: list[Observer] = [self._cache.touch, self._computer.on_change]
        live = self._live[id] = LiveRoom(id, self._store, self._policy, observers)
        return live


async def _act(
    live: LiveRoom, token_hash: str, action: Action, record: str | None, client: Client
) -> Snapshot:
    return await live.change(
        partial(seats.act, token=token_hash, action=action, record=record), token_hash, client
    )


def _show(snapshot: Snapshot, token_hash: str | None) -> view.Room:
    you = None if token_hash is None else seats.find(snapshot.room, token_hash)
    return view.show(snapshot, you, now_ms())
