"""Lists public rooms, a page at a time."""

import asyncio
from typing import Any, Literal

from msgspec import Struct

from kmserver.middleware.clients import Client
from kmserver.rooms import view
from kmserver.rooms.lobby import entries
from kmserver.rooms.state.model import RoomState
from kmserver.shapes import AnyOptions, GameName
from kmserver.stores import Store, store_deadline

ListedStatus = Literal["waiting", "playing"]

_READ_TOGETHER = 25
_MOST_STALE = 200  # that one call clears; it then returns a short page with a cursor
_SECONDS_A_READ = 0.00005  # of the event loop, in the store's own tasks


class ListedSeat(Struct):
    taken: bool
    name: str | None


class ListedRoom(Struct):
    """A public room in short. `custom_start` means that it has a `position` or `moves`."""

    id: str
    game: GameName
    options: AnyOptions
    status: ListedStatus
    mode: view.Mode
    clock: view.Clock
    seats: list[ListedSeat]
    custom_start: bool
    steps: int
    metadata: dict[str, Any] | None


class Lobby(Struct):
    """Public rooms, the oldest first. While `next` is not null, send it as `cursor` for more."""

    rooms: list[ListedRoom]
    next: str | None


async def list_rooms(
    store: Store, status: ListedStatus, game: str | None, limit: int, cursor: str, client: Client
) -> Lobby:
    prefix = entries.list_prefix(status, game)
    after, seen = prefix + cursor, 0
    found: dict[str, ListedRoom] = {}
    while len(found) <= limit:  # one more than the page, to know whether there is another
        if seen - len(found) > _MOST_STALE:
            return Lobby([*found.values()], after.removeprefix(prefix))
        count = min(_READ_TOGETHER, max(limit + 1, seen) - len(found))
        await client.loop_time.turn()
        client.loop_time.charge(count * _SECONDS_A_READ)
        async with store_deadline():
            batch = await store.lobby.read(prefix, after, count)
            found |= await _check(store, batch)
        if len(batch) < count:
            break
        after, seen = batch[-1], seen + count
    page = list(found)[:limit]
    more = page[-1].removeprefix(prefix) if len(found) > limit else None
    return Lobby([found[entry] for entry in page], more)


async def _check(store: Store, batch: list[str]) -> dict[str, ListedRoom]:
    """Keep the entries that their rooms bear out, and remove the others from the index."""
    values = await asyncio.gather(*(store.load(entries.room_id(entry)) for entry in batch))
    found, stale = {}, []
    for entry, stored in zip(batch, values, strict=True):
        room = entries.as_of_now(stored)
        if room and entry in entries.entries_for(room):
            found[entry] = _summarize(room)
        elif not room or room.status != "waiting":  # a host may be returning; that entry expires
            stale.append(entry)
    if stale:
        await store.lobby.update([], stale, 0)
    return found


def _summarize(room: RoomState) -> ListedRoom:
    assert room.clock, "a public room is timed"
    return ListedRoom(
        id=room.id,
        game=room.game,
        options=room.options,
        status="waiting" if room.status == "waiting" else "playing",
        mode="computer" if room.computer else "online",
        clock=view.show_clock(room.clock),
        seats=[ListedSeat(room.is_taken(each), room.seat(each).name) for each in (1, 2)],
        custom_start=room.start is not None,
        steps=room.moves.count(" ") + bool(room.moves),
        metadata=room.metadata,
    )
