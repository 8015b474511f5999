"""The computer's reply: when one is owed, and which replica searches for it.

The lease only saves work. It is the version that lets a reply in exactly once.
"""

from kmserver.rooms.rules import clocks
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.rules.play import move
from kmserver.rooms.state.model import Lease, RoomState

THINK_MS = 1000
LEASE_MS = THINK_MS + 2000  # time to store the step too, when the store is slow
_RESERVE_MS = 500  # for storing steps, which the search's own time leaves out
_STEPS_AHEAD = 40


def is_owed(room: RoomState) -> bool:
    is_its_turn = room.computer is not None and room.turn == room.computer
    return is_its_turn and room.status == "playing" and not room.is_cancelled


def think_ms(room: RoomState) -> float:
    """For one step. It is a share of the time left, so that the clock never runs out."""
    if not (room.clock and room.computer):
        return THINK_MS
    spare = clocks.left_ms(room, room.computer) - _RESERVE_MS
    return max(1, min(THINK_MS, spare / 8, spare / _STEPS_AHEAD + room.clock.increment_s * 500))


def claim(room: RoomState, context: RuleContext) -> RoomState:
    """Take the lease if a reply is owed and nobody holds it. Give it up if none is owed."""
    if not is_owed(room):
        return _release(room, context)
    if room.search and room.search.until > context.now:
        return room
    return room.but(search=Lease(replica=context.policy.replica, until=context.now + LEASE_MS))


def deliver(room: RoomState, context: RuleContext, step: str, searched: RoomState) -> RoomState:
    """Play `step`, unless the room is no longer the one that was searched."""
    room = _release(room, context)
    if room.computer and is_owed(room) and search_inputs(room) == search_inputs(searched):
        return move(room, room.computer, context, step, None).but(search=None)
    return room


def search_inputs(room: RoomState) -> tuple[object, ...]:
    """A search's result holds for as long as these stay the same."""
    return room.version, room.moves, room.level, room.strength


def _release(room: RoomState, context: RuleContext) -> RoomState:
    if room.search and room.search.replica == context.policy.replica:
        return room.but(search=None)
    return room
