"""The room operations: secrets go in as hashes, the rules decide, and the store confirms."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial
from weakref import WeakValueDictionary

from kmserver.clock import now_ms
from kmserver.rooms import view
from kmserver.rooms.computer import Computer
from kmserver.rooms.live import LiveRoom, no_such_room
from kmserver.rooms.rules import presence, reply, seats
from kmserver.rooms.rules.context import Action, Change, Policy, RuleContext
from kmserver.rooms.rules.transition import no_change
from kmserver.rooms.secrets import hash_secret, is_room_id, new_secret
from kmserver.rooms.state.cache import RoomCache
from kmserver.rooms.state.room import Room
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.rooms.streams.hub import StreamHub
from kmserver.rooms.streams.stream import Stream
from kmserver.stores import Store, store_deadline


class Rooms:
    def __init__(
        self, store: Store, computer: Computer, policy: Policy, audience: StreamHub, idle_rooms: int
    ) -> None:
        self._store = store
        self._policy = policy
        self._computer = computer
        self._hub = audience
        # A room stays in this process while a call, a stream or a search uses it, or it is recent.
        self._live: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._recent = RoomCache(idle_rooms)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._store.running(self._hub):
            yield
            await self._hub.wait_closed()
            await self._computer.stop()

    async def create(
        self, plan: seats.Plan, key: str | None, receipt: str | None, client: str
    ) -> view.HostSeat:
        live = self._room(new_secret("room", key))
        live.client = client
        token = new_secret("host", key)
        invite = None if plan.level else new_secret("invite", key)
        context, host = live.context(), hash_secret(token)
        room = seats.open_room(
            live.id, plan, context, host, invite and hash_secret(invite), receipt
        )
        async with store_deadline():
            snapshot = await live.create(reply.claim(room, context))
            if snapshot is None:  # a retry, whose key has led to the same id
                snapshot = await _act(live, host, seats.stay, receipt)
        return view.HostSeat(_show(snapshot, host), plan.seat, token, invite)

    async def join(self, id: str, invite: str, key: str | None, receipt: str | None) -> view.Seat:
        token = new_secret(f"guest of {id}", key)
        guest = hash_secret(token)
        change = partial(seats.join, token=guest, invite=hash_secret(invite), receipt=receipt)
        snapshot = await self._room(id).change(change)
        return view.Seat(_show(snapshot, guest), seats.find(snapshot.room, guest), token)

    async def act(
        self, id: str, token: str, action: Action, receipt: str | None, client: str
    ) -> view.Room:
        live, holder = self._room(id), hash_secret(token)
        live.client = client
        return _show(await _act(live, holder, action, receipt), holder)

    async def get(self, id: str, token: str | None) -> view.Room:
        holder = None if token is None else hash_secret(token)
        return _show(await self._room(id).change(no_change, holder), holder)

    async def wait_for_change(self, seen: view.Room, seconds: float) -> view.Room:
        live = self._room(seen.id)
        stream = self._hub.admit(live, "poll" if seen.you else "spectator")
        with contextlib.closing(stream):
            snapshot = await self._watch(live, no_change, None)
            if snapshot.room.seq == seen.seq:
                stream.begin(snapshot, seen.you)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        if isinstance(pushed := (await stream.next()).data, view.Room):
                            return pushed
                snapshot = await live.change(no_change)
        return view.show(snapshot, seen.you, now_ms())

    async def subscribe(
        self, id: str, token: str | None, resume: str | None
    ) -> tuple[view.Subscribed, Stream]:
        """Open a stream, which the caller must close."""
        live = self._room(id)
        holder = None if token is None else hash_secret(token)
        stream = self._hub.admit(live, "seat" if holder else "spectator")

        def attach(room: Room, context: RuleContext) -> Room:
            if holder is None:
                return room
            return presence.attach(room, seats.find(room, holder), context, stream.name, resume)

        try:
            snapshot = await self._watch(live, attach, holder)
        except BaseException:
            stream.close()
            raise
        room = _show(snapshot, holder)
        stream.begin(snapshot, room.you)
        connection = snapshot.room.seat(room.you).connection if room.you else resume
        return view.Subscribed(room, connection or stream.name), stream

    async def _watch(self, live: LiveRoom, change: Change, holder: str | None) -> Snapshot:
        # In this order, every write is either in the snapshot or published to us afterwards.
        async with store_deadline():
            await self._store.watch(live.id)
            return await live.change(change, holder)

    def _room(self, id: str) -> LiveRoom:
        if live := self._live.get(id):
            return live
        if not is_room_id(id):
            raise no_such_room()
        live = self._live[id] = LiveRoom(id, self._store, self._policy, self._spread_news)
        return live

    def _spread_news(self, live: LiveRoom) -> None:
        self._recent.note(live)
        self._hub.wake(live)
        self._computer.consider(live)


async def _act(live: LiveRoom, holder: str, action: Action, receipt: str | None) -> Snapshot:
    return await live.change(
        partial(seats.act, token=holder, action=action, receipt=receipt), holder
    )


def _show(snapshot: Snapshot, holder: str | None) -> view.Room:
    you = None if holder is None else seats.find(snapshot.room, holder)
    return view.show(snapshot, you, now_ms())
