"""Taking a seat, and acting from one at most once for each key."""

from typing import Any, NamedTuple

from kmcore import Level, Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import Action, RuleContext, prolong
from kmserver.rooms.rules.presence import arrive
from kmserver.rooms.state.room import EMPTY_SEAT, FORMAT, PLAYERS, Room, Seat, other

RECEIPTS_KEPT = 16


class Plan(NamedTuple):
    """What a host asks for. A level means a game against the computer."""

    game: str
    options: dict[str, Any]
    seat: Player
    level: Level | None
    require_presence: bool


def open_room(
    id: str, plan: Plan, context: RuleContext, token: str, invite: str | None, receipt: str | None
) -> Room:
    room = Room(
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
    return _sit(room, plan.seat, context, token, receipt)


def join(
    room: Room, context: RuleContext, token: str, invite: str | None, receipt: str | None
) -> Room:
    """Give the free seat to `token`. A retry derives the same token, and so finds its seat."""
    for player in PLAYERS:
        if room.seat(player).token == token and _is_repeat(room.seat(player), receipt):
            return arrive(room, player, context)
    if invite is None or invite != room.invite:
        raise ProblemError("bad_invite", "that is not this room's invite", field="invite")
    for player in PLAYERS:
        if not room.is_taken(player):
            return _sit(room, player, context, token, receipt)
    raise ProblemError("room_full", "both seats are taken; a seat's token gets that seat back")


def find(room: Room, token: str) -> Player:
    for player in PLAYERS:
        if room.seats[player - 1].token == token:
            return player
    raise ProblemError("bad_token", "that token belongs to no seat of this room")


def act(room: Room, context: RuleContext, token: str, action: Action, receipt: str | None) -> Room:
    player = find(room, token)
    seat = room.seat(player)
    if _is_repeat(seat, receipt):
        return room
    room = prolong(action(room, player, context), context)
    if receipt is None:
        return room
    return room.with_seat(player, receipts=(*seat.receipts, receipt)[-RECEIPTS_KEPT:])


def stay(room: Room, player: Player, context: RuleContext) -> Room:
    """The action of a seat that only comes back."""
    return room


def _sit(room: Room, player: Player, context: RuleContext, token: str, receipt: str | None) -> Room:
    return arrive(room.with_seat(player, token=token, entry=receipt), player, context)


def _is_repeat(seat: Seat, receipt: str | None) -> bool:
    if receipt is None:
        return False
    kept = " ".join([seat.entry or "", *seat.receipts])
    key_hash = receipt.partition(".")[0]
    if key_hash in kept and receipt not in kept:
        detail = "this key was used for another call; each call needs a key of its own"
        raise ProblemError("invalid_request", detail, field="key")
    return receipt in kept
