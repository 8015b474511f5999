"""Seats a caller in the oldest waiting room of a kind, or else in a new one.

The index either hands out a waiting room or takes the caller's own, in one atomic step. That is
why callers who come together end up in pairs. The step's result is kept under the idempotency key,
so a retry goes to the same room. The room's compare-and-set has the last word on every seat.
"""

import contextlib

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.rooms import view
from kmserver.rooms.lobby import entries
from kmserver.rooms.rules import seats
from kmserver.rooms.rules.creation import Plan, open_room
from kmserver.rooms.rules.transition import no_change
from kmserver.rooms.secrets import hash_secret, new_secret
from kmserver.rooms.service import Rooms, count_created
from kmserver.rooms.state.model import RoomState
from kmserver.stores import Claim, LobbyIndex, store_deadline

_MOST_ATTEMPTS = 100
_STALE = ("not_found", "room_full", "opponent_away", "room_unreadable")


class Matchmaker:
    def __init__(self, rooms: Rooms, index: LobbyIndex, ticket_ms: int) -> None:
        self._rooms, self._index, self._ticket_ms = rooms, index, ticket_ms

    async def match(self, plan: Plan, key: str, record: str, client: Client) -> view.Seat:
        assert plan.clock, "a public room is timed"
        prefix = entries.match_prefix(plan.game, plan.options, plan.clock)
        claim = Claim(new_secret("ticket", key), self._ticket_ms, record, prefix)
        own: RoomState | None = None
        for _ in range(_MOST_ATTEMPTS):
            async with store_deadline():
                ticket = await self._index.claim(claim)
            if ticket is None:
                # Stored before it is offered, so that whoever is handed it finds it there.
                own = await self._create_unlisted(plan, key, record, client)
                offer = entries.entries_for(own, "waiting")
                claim = claim._replace(offer=offer, offer_expires_at=entries.expiry_for(own))
                continue
            if ticket.record != record:
                raise seats.reused_key()
            id = entries.room_id(ticket.entry)
            try:
                seat = await self._take_seat(id, plan.name, key, record, client)
            except ProblemError as problem:
                if problem.code not in _STALE:
                    raise
                claim = claim._replace(rejected=ticket.entry)
                if own and own.id == id:
                    own, claim = None, claim._replace(offer=())
            else:
                await self._settle(own, id, key)
                return seat
        raise ProblemError("overloaded", "the waiting rooms keep being taken; try again")

    async def _create_unlisted(
        self, plan: Plan, key: str, record: str, client: Client
    ) -> RoomState:
        live, host = self._rooms.live(new_secret("room", key)), hash_secret(new_secret("host", key))
        room = open_room(live.id, plan, live.context(), host, None, record)
        snapshot = await live.create(room, client) or await live.read(client)
        if all(seat.join_record != record for seat in snapshot.room.seats):
            raise seats.reused_key()
        return snapshot.room

    async def _take_seat(
        self, id: str, name: str | None, key: str, record: str, client: Client
    ) -> view.Seat:
        if id != new_secret("room", key):
            return await self._rooms.join(id, None, name, key, record, seats.join_if_host_present)
        token = new_secret("host", key)
        live, host = self._rooms.live(id), hash_secret(token)
        # Only a read: a write would put the entry back, though someone may have been handed it.
        snapshot = await live.read(client)
        you = seats.find(snapshot.room, host)
        if not snapshot.room.is_connected(you):
            snapshot = await live.change(no_change, host)
        return view.Seat(view.show(snapshot, you, now_ms()), you, token)

    async def _settle(self, own: RoomState | None, matched_id: str, key: str) -> None:
        if own and own.id == matched_id:
            count_created(own)
        elif own:
            with contextlib.suppress(ProblemError):  # nobody knows its id, and it will expire
                await self._rooms.cancel(own.id, new_secret("host", key), None)
