"""Brings the lobby's index up to date after a write to a public room."""

import asyncio
import contextlib

from kmserver.problems import ProblemError
from kmserver.rooms.lobby import entries
from kmserver.rooms.state.model import RoomState
from kmserver.stores import Store, store_deadline

_PATIENCE_SECONDS = 0.4


class Indexer:
    """The room is stored already, so a failure here fails no call. A later write mends it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._updates: dict[str, asyncio.Task[None]] = {}  # each room's latest

    def on_write(self, before: RoomState | None, room: RoomState) -> None:
        if entries.needs_update(before, room):
            self._updates[room.id] = asyncio.create_task(
                self._update(room, self._updates.get(room.id))
            )

    async def settled(self, id: str) -> None:
        """Wait a moment, so that a caller who then lists the lobby sees their own change."""
        if update := self._updates.get(id):
            await asyncio.wait([update], timeout=_PATIENCE_SECONDS)

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._updates.values())

    async def _update(self, room: RoomState, earlier: asyncio.Task[None] | None) -> None:
        listed, outdated = entries.entries_for(room), entries.outdated_entries(room)
        try:
            with contextlib.suppress(ProblemError):
                async with store_deadline():
                    if earlier:
                        await asyncio.wait([earlier])
                    await self._store.lobby.update(listed, outdated, entries.expiry_for(room))
                    if not listed:
                        await self._restore_if_listed_again(room.id)
        finally:
            if self._updates.get(room.id) is asyncio.current_task():
                del self._updates[room.id]

    async def _restore_if_listed_again(self, id: str) -> None:
        """Replicas' updates arrive in any order, so a removal may have undone a later write's."""
        room = entries.as_of_now(await self._store.load(id))
        if room and (listed := entries.entries_for(room)):
            await self._store.lobby.update(listed, [], entries.expiry_for(room))
