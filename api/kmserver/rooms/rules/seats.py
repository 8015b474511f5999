"""Taking a seat, and acting from one at most once for each idempotency key."""

from typing import Any, NamedTuple

from kmcore import Level, Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import Action, RuleContext, extend_ttl
from kmserver.rooms.rules.presence import mark_present
from kmserver.rooms.state.model import EMPTY_SEAT, FORMAT, PLAYERS, RoomState, SeatState, other

RECORDS_KEPT = 16


class Plan(NamedTuple):
    """What a host asks for. A level means a game against the computer."""

    game: str
    options: dict[str, Any]
    seat: Player
    level: Level | None
    require_presence: bool


def open_room(
    id: str, plan: Plan, context: RuleContext, token: str, invite: str | None, record: str | None
) -> RoomState:
    room = RoomState(
        format=FORMAT,
        id=id,
        revision=0,
        written_at=context.now,
        expires_at=context.now,
        seq=0,
        version=0,
        round=1,
        game=plan.game,
        options=plan.options,
        moves="",
        turn=1,
        resigned=None,
        paused=False,
        request=None,
        computer=other(plan.seat) if plan.level else None,
        level=plan.level,
        search=None,
        require_presence=plan.require_presence,
        invite=invite,
        seats=(EMPTY_SEAT, EMPTY_SEAT),
    )
    return _take_seat(room, plan.seat, context, token, record)


def join(
    room: RoomState, context: RuleContext, token: str, invite: str | None, record: str | None
) -> RoomState:
    """Give the free seat to `token`. A retry derives the same token, and so finds its seat."""
    for player in PLAYERS:
        if room.seat(player).token == token and _is_retry(room.seat(player), record):
            return mark_present(room, player, context)
    if invite is None or invite != room.invite:
        raise ProblemError("bad_invite", "that is not this room's invite", field="invite")
    for player in PLAYERS:
        if not room.is_taken(player):
            return _take_seat(room, player, context, token, record)
    raise ProblemError("room_full", "both seats are taken; a seat's token gets that seat back")


def find(room: RoomState, token: str) -> Player:
    for player in PLAYERS:
        if room.seats[player - 1].token == token:
            return player
    raise ProblemError("bad_token", "that token belongs to no seat of this room")


def act(
    room: RoomState, context: RuleContext, token: str, action: Action, record: str | None
) -> RoomState:
    player = find(room, token)
    seat = room.seat(player)
    if _is_retry(seat, record):
        return room
    room = extend_ttl(action(room, player, context), context)
    if record is None:
        return room
    return room.with_seat(player, call_records=(*seat.call_records, record)[-RECORDS_KEPT:])


def no_action(room: RoomState, player: Player, context: RuleContext) -> RoomState:
    """The action of a seat that only comes back."""
    return room


def _take_seat(
    room: RoomState, player: Player, context: RuleContext, token: str, record: str | None
) -> RoomState:
    return mark_present(room.with_seat(player, token=token, join_record=record), player, context)


def _is_retry(seat: SeatState, record: str | None) -> bool:
    if record is None:
        return False
    kept = " ".join([seat.join_record or "", *seat.call_records])
    key_hash = record.partition(".")[0]
    if key_hash in kept and record not in kept:
        detail = "this key was used for another call; each call needs a key of its own"
        raise ProblemError("invalid_request", detail, field="key")
    return record in kept
