"""Making a room, and cancelling one."""

from typing import Any, NamedTuple

from kmcore import Level, Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules import clocks, reply, seats
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.state.model import (
    CANCELLED,
    EMPTY_SEAT,
    FORMAT,
    ClockState,
    RoomState,
    Start,
    other,
)


class Plan(NamedTuple):
    """What a host asks for. A level means a game against the computer."""

    game: str
    options: dict[str, Any]
    seat: Player
    level: Level | None
    require_presence: bool
    clock: ClockState | None = None
    public: bool = False
    name: str | None = None
    metadata: dict[str, Any] | None = None
    start: Start | None = None
    owner: str | None = None
    strength: int | None = None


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
        moves=plan.start.moves if plan.start else "",
        turn=plan.start.turn if plan.start else 1,
        resigned=None,
        paused=False,
        request=None,
        computer=other(plan.seat) if plan.level else None,
        level=plan.level,
        strength=plan.strength,
        search=None,
        require_presence=plan.require_presence and not plan.clock,
        invite=invite,
        seats=(EMPTY_SEAT, EMPTY_SEAT),
        clock=plan.clock,
        listed_at=context.now if plan.public else None,
        metadata=plan.metadata,
        start=plan.start,
        owner=plan.owner,
    )
    room = seats.take_seat(room, plan.seat, context, token, record, plan.name)
    return reply.claim(clocks.keep_while_running(room, context.policy.room_ms), context)


def cancel(
    room: RoomState, context: RuleContext, *, has_seat: bool, key_name: str | None
) -> RoomState:
    """Deleting is a write like any other, so a cancel and a join can't both succeed."""
    is_hosts = has_seat and (room.computer or room.status == "waiting")
    if not is_hosts and (key_name is None or key_name != room.owner):
        detail = "this needs the API key that made the room, or a waiting or computer room's host"
        raise ProblemError("not_allowed", detail)
    return room.but(expires_at=CANCELLED)
