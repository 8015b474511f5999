"""The one way in which a room changes, and what happens around every change."""

from typing import NamedTuple

from kmcore import GameError
from kmserver.problems import ProblemError, as_problem
from kmserver.rooms.rules import clocks, presence, reply, seats
from kmserver.rooms.rules.context import Change, RuleContext
from kmserver.rooms.state.model import RoomState


class Outcome(NamedTuple):
    room: RoomState  # the very room that was given, if there is nothing to store
    refusal: ProblemError | None


def transition(
    room: RoomState, change: Change, context: RuleContext, token: str | None = None
) -> Outcome:
    """Advance time, mark as present the seat whose token's hash is `token`, and try `change`."""
    if context.now < room.written_at:  # another replica's clock is ahead of ours
        context = context._replace(now=room.written_at)
    changed = settled = presence.advance_time(room, context.now)
    refusal = None
    try:
        if token is not None:
            changed = presence.mark_present(changed, seats.find(changed, token), context)
        changed = change(changed, context)
    except (ProblemError, GameError) as error:
        refusal = as_problem(error)
    changed = reply.claim(clocks.keep_while_running(changed, context.policy.room_ms), context)
    if settled.seq == room.seq and changed == settled:
        return Outcome(room, refusal)
    is_visible = visible_fields(changed) != visible_fields(settled)
    return Outcome(changed.but(seq=settled.seq + is_visible, revision=room.revision + 1), refusal)


def no_change(room: RoomState, context: RuleContext) -> RoomState:
    return room


def visible_fields(room: RoomState) -> tuple[object, ...]:
    """All that a caller can see of a room and that can change, but for times."""
    first, second = room.seats
    taken = first.token, second.token, first.name, second.name
    connected = room.is_connected(1), room.is_connected(2)
    opponent = room.level, room.strength
    return room.version, room.moves, room.paused, room.request, opponent, taken, connected
