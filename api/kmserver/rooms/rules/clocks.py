"""Whose time runs, and what happens when it runs out.

A seat's time left is its initial time, plus an increment for each turn, less its thinking time.
Nothing else is stored, so every replica finds the same deadline.
"""

from kmcore import Player
from kmserver.rooms.state.model import Ending, RoomState, other

FIRST_TURN_MS = 60_000
CORRESPONDENCE_S = 3600  # from this initial time up, a first turn has no limit of its own


def uncharged_ms(room: RoomState, now: int) -> int:
    """How long the player to move has thought since the room was written."""
    if room.status != "playing":
        return 0
    if room.require_presence and room.turn != room.computer:
        for seat in room.seats:
            if seat.token and seat.present_until < now:
                now = seat.present_until
    spent = max(0, now - room.written_at)
    return min(spent, _allowed_ms(room)) if room.clock else spent


def left_ms(room: RoomState, player: Player) -> int:
    """On the player's clock when the room was written."""
    clock, seat = room.clock, room.seats[player - 1]
    assert clock, "only a timed room has time left"
    return (clock.initial_s + clock.increment_s * seat.turns) * 1000 - seat.thinking_ms


def flag_at(room: RoomState) -> int | None:
    """When the player to move runs out of time. The computer never does."""
    if room.clock and room.status == "playing" and room.turn != room.computer:
        return room.written_at + _allowed_ms(room)
    return None


def charge(room: RoomState, now: int) -> RoomState:
    """Bring the running clock up to `now`, and end the game if its flag has fallen."""
    player, deadline = room.turn, flag_at(room)
    if player and (spent := uncharged_ms(room, now)):
        room = room.with_seat(player, thinking_ms=room.seat(player).thinking_ms + spent)
    if player and deadline is not None and deadline <= now:
        return forfeit(room, player, "timeout").but(seq=room.seq + 1)
    return room


def forfeit(room: RoomState, loser: Player, reason: str) -> RoomState:
    """Nobody loses before their first turn: the game is aborted instead."""
    if room.seat(loser).turns:
        return room.next_version(ending=Ending(winner=other(loser), reason=reason))
    return room.next_version(ending=Ending(winner=None, reason="aborted"))


def end_step(room: RoomState, mover: Player) -> RoomState:
    """The increment comes when the turn passes, however many steps it had."""
    if room.clock and room.turn != mover:
        return room.with_seat(mover, turns=room.seat(mover).turns + 1)
    return room


def keep_while_running(room: RoomState, ttl_ms: int) -> RoomState:
    """A room outlives its running clock by the usual time, so that the result can be read."""
    if not room.clock or room.status != "playing" or room.is_cancelled:
        return room
    expires_at = room.written_at + _allowed_ms(room) + ttl_ms
    return room.but(expires_at=expires_at) if expires_at > room.expires_at else room


def _allowed_ms(room: RoomState) -> int:
    assert room.clock
    assert room.turn
    seat, left = room.seats[room.turn - 1], left_ms(room, room.turn)
    if not seat.turns and room.clock.initial_s < CORRESPONDENCE_S:
        left = min(left, FIRST_TURN_MS - seat.thinking_ms)
    return max(0, left)
