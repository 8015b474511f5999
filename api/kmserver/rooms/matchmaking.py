"""Seats a caller in the oldest waiting room of a kind, or else in a new one.

The index either hands out a waiting room or takes the caller's own, in one atomic step. That is
why callers who come together end up in pairs. The step's result is kept under the idempotency key,
so a retry goes to the same room, where the token that it derives finds its seat, be it the host's
or the guest's. The room's compare-and-set has the last word on every seat.
"""

import contextlib

from kmserver.clock import now_ms
from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.rooms import view
from kmserver.rooms.lobby import entries
from kmserver.rooms.rules import seats
from kmserver.rooms.rules.creation import Plan, open_room
from kmserver.rooms.secrets import hash_secret, new_secret, seat_token
from kmserver.rooms.service import Rooms, count_created
from kmserver.rooms.state.model import RoomState
from kmserver.stores import Claim, LobbyIndex, store_deadline

_MOST_ATTEMPTS = 1000  # each takes a stale entry out of the index
_STALE = ("not_found", "room_full", "opponent_away", "room_unreadable")


class Matchmaker:
    def __init__(self, rooms: Rooms, index: LobbyIndex, ticket_ms: int) -> None:
        self._rooms, self._index, self._ticket_ms = rooms, index, ticket_ms

    async def match(
        self, plan: Plan, key: str | None, record: str | None, client: Client
    ) -> view.Seat:
        assert plan.clock, "a public room is timed"
        prefix = entries.match_prefix(plan.game, plan.options, plan.clock)
        # Without a key there can be no retry, so there is nothing to keep the result for.
        claim = Claim(
            new_secret("ticket", key), self._ticket_ms if key else 1, record or "", prefix
        )
        own: view.Seat | None = None
        for _ in range(_MOST_ATTEMPTS):
            await client.loop_time.turn()
            async with store_deadline():
                ticket = await self._index.claim(claim)
            if ticket is None:
                # Stored before it is offered, so that whoever is handed it finds it there.
                room, own = await self._create_unlisted(plan, key, record, client)
                offer, expiry = entries.entries_for(room), entries.expiry_for(room)
                claim = claim._replace(offer=offer, offer_expires_at=expiry)
                continue
            id = entries.room_id(ticket.entry)
            if own and own.room.id == id:
                count_created(plan)
                return own
            if ticket.record != claim.record:
                await self._discard(own)
                raise seats.reused_key()
            if seat := await self._join(id, plan.name, key, record):
                await self._discard(own)
                return seat
            claim = claim._replace(rejected=ticket.entry)
        await self._discard(own)
        raise ProblemError("overloaded", "the waiting rooms keep being taken; try again")

    async def _create_unlisted(
        self, plan: Plan, key: str | None, record: str | None, client: Client
    ) -> tuple[RoomState, view.Seat]:
        """Its id is random, so that calls with one key never share a room that one may discard."""
        live = self._rooms.live(new_secret("room"))
        token = seat_token(live.id, key)
        room = open_room(live.id, plan, live.context(), hash_secret(token), None, record)
        snapshot = await live.create(room, client)
        assert snapshot, "no other room has a random id"
        shown = view.show(snapshot, plan.seat, now_ms(), live.policy)
        return room, view.Seat(shown, plan.seat, token)

    async def _join(
        self, id: str, name: str | None, key: str | None, record: str | None
    ) -> view.Seat | None:
        """None means that the room does not bear its entry out."""
        try:
            return await self._rooms.join(id, None, name, key, record, needs_host=True)
        except ProblemError as problem:
            if problem.code in _STALE:
                return None
            raise

    async def _discard(self, own: view.Seat | None) -> None:
        if own:
            with contextlib.suppress(ProblemError):  # nobody knows its id, and it will expire
                await self._rooms.cancel(own.room.id, own.token, None)
