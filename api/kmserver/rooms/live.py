"""One room in this process: a copy of what is stored, and the compare-and-set that changes it.

The copy may be stale at any time. A write proves it current by succeeding, and every other
answer, a refusal above all, is given only after reading the store.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.rooms.repository import Repository, Write
from kmserver.rooms.rules.context import Change, Policy, RuleContext
from kmserver.rooms.rules.transition import no_change, transition
from kmserver.rooms.single_flight import SingleFlight
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.model import RoomState
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.stores import store_deadline

Observer = Callable[["LiveRoom"], None]
"""Called whenever the copy is replaced or confirmed."""


def no_such_room() -> ProblemError:
    return ProblemError("not_found", "there is no such room; it may have expired")


class LiveRoom:
    def __init__(
        self, id: str, repository: Repository, policy: Policy, observers: list[Observer]
    ) -> None:
        self.id = id
        self.policy = policy
        self.observers = observers
        self.board = Board()
        self.snapshot: Snapshot | None = None
        self.damage: str | None = None  # why there is no snapshot, if the room is unreadable
        self.updated_at = 0
        self.payer: Client | None = None  # for the computer's replies: the last to act here
        self._repository = repository
        self._write_lock = asyncio.Lock()  # saves this process from racing with itself
        self._writing: Snapshot | None = None
        self._writing_for: Client | None = None
        self._reads: SingleFlight[Snapshot] | None = None

    def context(self) -> RuleContext:
        return RuleContext(now_ms(), self.policy, self.board)

    async def create(self, room: RoomState, actor: Client) -> Snapshot | None:
        """Store a new room. None means that there is one with this id already."""
        async with store_deadline(), self._write_lock:
            return await self._compare_and_set(None, room, actor)

    async def read(self, client: Client) -> Snapshot:
        """The stored room, for a spectator. Any number of them cost one read at a time."""
        self._reads = self._reads or SingleFlight()
        return await self._reads.share(partial(client.loop_time.run, self.change, no_change))

    async def change(
        self, change: Change, token: str | None = None, actor: Client | None = None
    ) -> Snapshot:
        """Apply `change` to the stored room, for the seat whose token's hash is `token`.

        If it is accepted, `actor` becomes the payer.
        """
        async with store_deadline():
            if not (snapshot := await self._try(change, token, actor, current=False)):
                seen = self.snapshot
                await self._on_reply(await self._repository.load(self.id), seen)
                snapshot = await self._try(change, token, actor, current=True)
        if not snapshot:
            raise ProblemError("room_unreadable", self.damage) if self.damage else no_such_room()
        await self._repository.indexer.settled(self.id)
        return snapshot

    def on_published(self, stored: bytes) -> bool:
        """Take in a published room. False means that only the store can say what is current."""
        if self.snapshot and stored == self.snapshot.stored:
            return True
        try:
            snapshot = self._read(stored)
        except ProblemError:
            return False
        return snapshot.earlier_series is not None and self._adopt_if_newer(snapshot)

    async def _try(
        self, change: Change, token: str | None, actor: Client | None, *, current: bool
    ) -> Snapshot | None:
        """None means that there is no answer without a room, or a `current` copy of it."""
        async with self._write_lock:
            while snapshot := self.snapshot:
                context = self.context()
                if snapshot.room.expires_at <= context.now:
                    if current:
                        self._adopt(None)
                    return None
                room, refusal = transition(snapshot.room, change, context, token)
                if room is not snapshot.room:
                    payer = None if refusal else actor
                    snapshot, current = await self._compare_and_set(snapshot, room, payer), True
                if not current:
                    return None
                if snapshot and refusal:
                    raise refusal
                if snapshot:
                    return snapshot
        return None

    async def _compare_and_set(
        self, old: Snapshot | None, room: RoomState, payer: Client | None
    ) -> Snapshot | None:
        """Store `room` in place of `old`. If another write came first, learn of it instead."""
        seen, write = self.snapshot, Write.of(old, room, self.board)
        self._writing, self._writing_for = write.new, payer
        try:
            done, found = await self._repository.compare_and_set(write)
            await self._on_reply(write.new.stored if done else found, seen)
        finally:
            self._writing = self._writing_for = None
        return write.new if done else None

    async def _on_reply(self, stored: bytes | None, seen: Snapshot | None) -> None:
        """Take in the store's reply to a command that was sent when the copy was `seen`.

        If nothing was published meanwhile, the store is right even if it has gone back, as after a
        failover. Otherwise the two crossed on the way, and the later revision stands.
        """
        try:
            snapshot = None if stored is None else self._read(stored)
            snapshot = snapshot and await self._repository.with_series(snapshot)
        except ProblemError as problem:
            self._adopt(None, str(problem))
            return
        if self.snapshot is seen:
            self._adopt(snapshot)
        elif snapshot:
            self._adopt_if_newer(snapshot)

    def _read(self, stored: bytes) -> Snapshot:
        for known in (self._writing, self.snapshot):
            if known and known.stored == stored:
                return known
        return Snapshot.read(self.id, stored, self.board, self.snapshot)

    def _adopt_if_newer(self, snapshot: Snapshot) -> bool:
        is_newer = not self.snapshot or snapshot.room.revision > self.snapshot.room.revision
        if is_newer:
            self._adopt(snapshot)
        return is_newer

    def _adopt(self, snapshot: Snapshot | None, damage: str | None = None) -> None:
        if snapshot is self._writing and self._writing_for:
            self.payer = self._writing_for
        self.snapshot, self.damage, self.updated_at = snapshot, damage, now_ms()
        for observer in self.observers:
            observer(self)
