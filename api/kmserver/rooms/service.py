"""The room operations: secrets go in as hashes, the rules decide, and the store confirms."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial
from weakref import WeakValueDictionary

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.rooms import view
from kmserver.rooms.computer import Computer
from kmserver.rooms.live import LiveRoom, Observer, no_such_room
from kmserver.rooms.repository import Repository
from kmserver.rooms.rules import creation, seats
from kmserver.rooms.rules.context import Action, Policy
from kmserver.rooms.rules.transition import no_change
from kmserver.rooms.secrets import hash_secret, is_room_id, new_secret, seat_token
from kmserver.rooms.state.cache import RoomCache
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.rounds import NO_RESULTS, ROUNDS_KEPT, Round
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.rooms.streams.hub import StreamHub
from kmserver.stores import Store, store_deadline
from kmserver.telemetry import metrics


class Rooms:
    def __init__(
        self, store: Store, computer: Computer, policy: Policy, hub: StreamHub, cache_size: int
    ) -> None:
        self._store = store
        self._policy = policy
        self._computer = computer
        self._hub = hub
        self._repository = Repository(store)
        # A room stays in this process while a call, a stream or a search uses it, or it is cached.
        self._live: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._cache = RoomCache(cache_size)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._store.running(self._hub):
            yield
            await self._hub.wait_closed()
            await self._computer.stop()
            await self._repository.indexer.wait_closed()

    async def create(
        self, plan: creation.Plan, key: str | None, record: str | None, client: Client
    ) -> view.HostSeat:
        live, token = self.live(new_secret("room", key)), new_secret("host", key)
        invite = None if plan.level else new_secret("invite", key)
        host = hash_secret(token)
        room = creation.open_room(
            live.id, plan, live.context(), host, invite and hash_secret(invite), record
        )
        async with store_deadline():
            snapshot = await live.create(room, client)
            if snapshot is None:  # a retry, whose key has led to the same id
                snapshot = await _act(live, host, seats.rejoin, record, client)
            else:
                count_created(plan)
                self._repository.indexer.on_write(None, room)
        await self._repository.indexer.settled(live.id)
        return view.HostSeat(self._show(snapshot, host), plan.seat, token, invite)

    async def join(
        self,
        id: str,
        invite: str | None,
        name: str | None,
        key: str | None,
        record: str | None,
        *,
        needs_host: bool = False,
    ) -> view.Seat:
        token = seat_token(id, key)
        guest, invite_hash = hash_secret(token), None if invite is None else hash_secret(invite)
        change = partial(
            seats.join,
            token=guest,
            invite=invite_hash,
            record=record,
            name=name,
            needs_host=needs_host,
        )
        snapshot = await self.live(id).change(change)
        return view.Seat(self._show(snapshot, guest), seats.find(snapshot.room, guest), token)

    async def act(
        self, id: str, token: str, action: Action, record: str | None, client: Client
    ) -> view.Room:
        token_hash = hash_secret(token)
        snapshot = await _act(self.live(id), token_hash, action, record, client)
        return self._show(snapshot, token_hash)

    async def cancel(self, id: str, token: str | None, key_name: str | None) -> None:
        change = partial(creation.cancel, has_seat=token is not None, key_name=key_name)
        await self.live(id).change(change, None if token is None else hash_secret(token))

    async def get(self, id: str, token: str | None, client: Client) -> view.Room:
        snapshot = await self._read(id, token, client)
        return self._show(snapshot, None if token is None else hash_secret(token))

    async def find_round(
        self, id: str, token: str | None, number: int | None, client: Client
    ) -> tuple[RoomState, Round]:
        snapshot = await self._read(id, token, client)
        room = snapshot.room
        if number is None or number == room.round:
            return room, Round.of(room, snapshot.result, snapshot.earlier_series or NO_RESULTS)
        if room.round - ROUNDS_KEPT <= number < room.round:
            async with store_deadline():
                if found := await self._repository.load_round(id, number):
                    return room, found
        detail = f"the room is in round {room.round}, and keeps up to {ROUNDS_KEPT} before it"
        raise ProblemError("not_found", detail, field="round")

    def live(self, id: str) -> LiveRoom:
        if live := self._live.get(id):
            return live
        if not is_room_id(id):
            raise no_such_room()
        observers: list[Observer] = [self._cache.touch, self._computer.on_change]
        live = self._live[id] = LiveRoom(id, self._repository, self._policy, observers)
        return live

    def _show(self, snapshot: Snapshot, token_hash: str | None) -> view.Room:
        you = None if token_hash is None else seats.find(snapshot.room, token_hash)
        return view.show(snapshot, you, now_ms(), self._policy)

    async def _read(self, id: str, token: str | None, client: Client) -> Snapshot:
        if token is None:
            return await self.live(id).read(client)
        return await self.live(id).change(no_change, hash_secret(token))


def count_created(plan: creation.Plan) -> None:
    metrics.ROOMS_CREATED.labels(plan.game, "computer" if plan.level else "online").inc()


async def _act(
    live: LiveRoom, token_hash: str, action: Action, record: str | None, client: Client
) -> Snapshot:
    change = partial(seats.act, token=token_hash, action=action, record=record)
    return await live.change(change, token_hash, client)
