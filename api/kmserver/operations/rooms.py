"""The room.* operations that enter and watch a room."""

import contextlib
from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict

from kmserver.middleware.accounting import CURRENT_CALL
from kmserver.operations.caller import Caller
from kmserver.operations.games import Record
from kmserver.operations.operation import Operation
from kmserver.operations.room_params import (
    CreateParams,
    GetParams,
    JoinParams,
    RoundParams,
    SubscribeParams,
    WriteParams,
)
from kmserver.operations.room_plan import check_name, plan_room
from kmserver.operations.spec import SPEC_ERRORS
from kmserver.problems import ProblemError
from kmserver.rooms.record import write_round
from kmserver.rooms.rules.seats import rejoin
from kmserver.rooms.secrets import idempotency_record
from kmserver.rooms.view import Cancelled, HostSeat, Room, Seat, Subscribed

ROOM_ERRORS = ("bad_token", "not_found", "room_unreadable", "store_unavailable")


class RoomOperation(Operation):
    async def on_invalid_params(self, given: Mapping[str, object], caller: Caller) -> None:
        """A call with a seat's token shows that the seat is there, however wrong its fields."""
        id, token = given.get("id"), given.get("token")
        if isinstance(id, str) and isinstance(token, str):
            with contextlib.suppress(ProblemError):
                await caller.services.rooms.get(id, token, caller.client)


def record_for(action: str, params: WriteParams) -> str | None:
    # Absent fields are left out, so that a release can add one without spoiling retries.
    fields = {name: value for name, value in asdict(params).items() if value is not None}
    return idempotency_record(params.key, fields | {"token": None, "action": action})


async def create(params: CreateParams, caller: Caller) -> HostSeat:
    """Make a room and take a seat in it.

    Give the room's id and the invite to your opponent, and the id alone to spectators.
    """
    plan, record = await plan_room(params, caller)
    caller.services.limits.rooms.spend(caller.client)
    seat = await caller.services.rooms.create(plan, params.key, record, caller.client)
    CURRENT_CALL.get().room = seat.room.id
    return seat


async def join(params: JoinParams, caller: Caller) -> Seat:
    """Take the free seat, or get your own back with its token. A private room needs the invite."""
    rooms, name = caller.services.rooms, check_name(params.name)
    record = record_for("join", params)
    if params.token is None:
        return await rooms.join(params.id, params.invite, name, params.key, record)
    action = partial(rejoin, name=name)
    room = await rooms.act(params.id, params.token, action, record, caller.client)
    assert room.you, "a token that was accepted has a seat"
    return Seat(room, room.you, params.token)


async def cancel(params: WriteParams, caller: Caller) -> Cancelled:
    """Delete a waiting or computer room that you host, or any room that your API key made."""
    await caller.services.rooms.cancel(params.id, params.token, caller.client.key_name)
    return Cancelled(params.id)


async def record(params: RoundParams, caller: Caller) -> Record:
    """Get the record of the present round or an earlier one, with names, date and result."""
    rooms = caller.services.rooms
    room, played = await rooms.find_round(params.id, params.token, params.round, caller.client)
    return Record(await caller.run_sliced(write_round(room, played)))


async def get(params: GetParams, caller: Caller) -> Room:
    """Get a room, at once or when it has changed.

    With `after` and `wait`, the answer comes when `seq` differs from `after` or the wait ends.
    """
    rooms = caller.services.rooms
    room = await rooms.get(params.id, params.token, caller.client)
    if params.wait and room.seq == params.after:
        caller.begin_slow("poll")
        with caller.services.limits.streams.acquire(caller.client):
            waiting = partial(
                caller.services.subscriptions.poll,
                rooms.live(room.id),
                room,
                params.wait,
                caller.client,
            )
            return await caller.while_connected(caller.client.loop_time.run(waiting))
    return room


async def subscribe(params: SubscribeParams, caller: Caller) -> Subscribed:
    """Follow a room as it changes: by server-sent events, or as a call on the WebSocket `/ws`.

    The events are `subscribed`, then `room` with the whole Room, and at the end `replaced` or
    `expired` with the room's `id`. On `/ws`, the first is the call's result and the others are
    the notifications `room.updated`, `room.replaced` and `room.expired`.

    With a token, the stream keeps that seat connected, and replaces its older stream.
    """
    assert caller.streams is not None, "only a transport that can push offers this"
    with contextlib.ExitStack() as held:
        held.enter_context(caller.services.limits.streams.acquire(caller.client))
        opening = partial(
            caller.services.subscriptions.subscribe,
            caller.services.rooms.live(params.id),
            params.token,
            params.resume,
            caller.client,
        )
        # A caller who gave up has probably tried again, and this stream must not replace that one.
        first, stream = await caller.while_connected(caller.client.loop_time.run(opening))
        stream.when_closed(held.pop_all().close)
    caller.streams.append(stream)
    return first


OPERATIONS = [
    Operation(
        "room.create",
        "POST /v1/rooms",
        create,
        example={"game": "dots", "options": {"rows": 2, "cols": 2}},
        errors=[*SPEC_ERRORS, "store_unavailable"],
        status=201,
        needs_key=True,
    ),
    RoomOperation(
        "room.join",
        "POST /v1/rooms/{id}/join",
        join,
        example={"id": "$ROOM", "invite": "$INVITE"},
        errors=[*ROOM_ERRORS, "bad_invite", "room_full"],
    ),
    RoomOperation(
        "room.get",
        "GET /v1/rooms/{id}",
        get,
        example={"id": "$ROOM", "after": 0, "wait": 25},
        errors=ROOM_ERRORS,
    ),
    RoomOperation(
        "room.subscribe",
        "GET /v1/rooms/{id}/events",
        subscribe,
        example={"id": "$ROOM", "token": "$TOKEN"},
        errors=[*ROOM_ERRORS, "replaced"],
        streams=True,
    ),
    RoomOperation(
        "room.record",
        "GET /v1/rooms/{id}/record",
        record,
        example={"id": "$ROOM", "round": 1},
        errors=ROOM_ERRORS,
    ),
    RoomOperation(
        "room.cancel",
        "POST /v1/rooms/{id}/cancel",
        cancel,
        example={"id": "$ROOM", "token": "$TOKEN"},
        errors=[*ROOM_ERRORS, "not_allowed"],
    ),
]
