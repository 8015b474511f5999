"""The lobby.* operations: finding a game to join or to watch."""

import re
from typing import Annotated

from msgspec import Meta

from kmcore.registry import find_game
from kmserver.middleware.accounting import CURRENT_CALL
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation, Params, invalid
from kmserver.operations.room_params import ClockParams, CreateParams, Key, Name
from kmserver.operations.room_plan import plan_room
from kmserver.rooms.lobby.entries import CURSOR_PATTERN
from kmserver.rooms.lobby.listing import ListedStatus, Lobby, list_rooms
from kmserver.rooms.view import Seat
from kmserver.shapes import AnyOptions, GameName

MAX_PAGE = 100


class ListParams(Params, frozen=True, kw_only=True):
    game: GameName | None = None
    status: Annotated[ListedStatus, Meta(description="Rooms to join, or to watch.")] = "waiting"
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE, description="Rooms on a page.")] = 20
    cursor: Annotated[str | None, Meta(description="The `next` of the page before.")] = None


class MatchParams(Params, frozen=True, kw_only=True):
    game: GameName
    options: AnyOptions | None = None
    clock: ClockParams
    name: Name | None = None
    key: Key | None = None


async def list_lobby(params: ListParams, caller: Caller) -> Lobby:
    """List public rooms: those whose host is waiting and connected, or those being played."""
    game = None if params.game is None else find_game(params.game).name
    if params.cursor is not None and not re.fullmatch(CURSOR_PATTERN, params.cursor):
        raise invalid("cursor", "cursor must be the `next` of an earlier page")
    store, cursor = caller.services.store, params.cursor or ""
    return await list_rooms(store, params.status, game, params.limit, cursor, caller.client)


async def match(params: MatchParams, caller: Caller) -> Seat:
    """Take the free seat in the oldest waiting public room of just this kind, or else make one.

    If the Room is `waiting`, stay connected to it until someone comes, or cancel it.
    """
    wish = CreateParams(
        game=params.game,
        options=params.options,
        clock=params.clock,
        name=params.name,
        key=params.key,
        seat="random",
        public=True,
    )
    plan, record = await plan_room(wish, caller, "match")
    caller.services.limits.rooms.spend(caller.client)
    seat = await caller.services.matchmaker.match(plan, params.key, record, caller.client)
    CURRENT_CALL.get().room = seat.room.id
    return seat


OPERATIONS = [
    Operation(
        "lobby.list",
        "GET /v1/lobby",
        list_lobby,
        example={"game": "dots", "limit": 5},
        errors=["store_unavailable"],
    ),
    Operation(
        "lobby.match",
        "POST /v1/lobby/match",
        match,
        example={"game": "dots", "clock": {"initial_s": 180, "increment_s": 2}, "name": "Gold"},
        errors=["store_unavailable"],
        needs_key=True,
    ),
]
