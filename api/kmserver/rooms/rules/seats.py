"""Taking a seat, and acting from one at most once for each idempotency key."""

from kmcore import Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import Action, RuleContext, extend_ttl
from kmserver.rooms.rules.presence import mark_present
from kmserver.rooms.state.model import PLAYERS, RoomState, SeatState, other

RECORDS_KEPT = 16


def join(
    room: RoomState,
    context: RuleContext,
    token: str,
    invite: str | None,
    record: str | None,
    name: str | None = None,
    *,
    needs_host: bool = False,
) -> RoomState:
    """Give the free seat to `token`. A retry derives the same token, and so finds its seat."""
    for player in PLAYERS:
        if room.seat(player).token == token and _is_retry(room.seat(player), record):
            return mark_present(room, player, context)
    if invite is None and not room.listed_at:
        detail = "invite is required, unless the room is public or there is a seat's token"
        raise ProblemError("invalid_request", detail, field="invite")
    if invite not in (None, room.invite):
        raise ProblemError("bad_invite", "that is not this room's invite", field="invite")
    for player in PLAYERS:
        if not room.is_taken(player):
            if needs_host and not room.is_connected(other(player)):
                raise ProblemError("opponent_away", "the host is not connected")
            return take_seat(room, player, context, token, record, name)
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


def rejoin(
    room: RoomState, player: Player, context: RuleContext, name: str | None = None
) -> RoomState:
    """The action of a seat that only comes back, perhaps under another name."""
    return room if name is None else room.with_seat(player, name=name)


def take_seat(
    room: RoomState,
    player: Player,
    context: RuleContext,
    token: str,
    record: str | None,
    name: str | None,
) -> RoomState:
    room = room.with_seat(player, token=token, join_record=record, name=name)
    return mark_present(date_round(room, context), player, context)


def date_round(room: RoomState, context: RuleContext) -> RoomState:
    """A room that uses nothing new gets no date, so that older servers can still read it."""
    is_dated = room.clock or room.seats[0].name or room.seats[1].name
    return room.but(began_at=context.now) if is_dated else room


def reused_key() -> ProblemError:
    detail = "this key was used for another call; each call needs a key of its own"
    return ProblemError("invalid_request", detail, field="key")


def _is_retry(seat: SeatState, record: str | None) -> bool:
    if record is None:
        return False
    kept = " ".join([seat.join_record or "", *seat.call_records])
    key_hash = record.partition(".")[0]
    if key_hash in kept and record not in kept:
        raise reused_key()
    return record in kept
