"""Who is there, which stream is theirs, and whose clock runs."""

import re
from collections.abc import Container

from kmcore import Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import RuleContext, extend_ttl
from kmserver.rooms.state.model import AWAY, PLAYERS, RoomState

_CONNECTION = re.compile(r"([0-9]{1,15})-[0-9a-f]{1,32}")  # its rank, and its first stream


def advance_time(room: RoomState, now: int) -> RoomState:
    """Charge the running clock, and mark as away each seat whose presence has expired."""
    if room.turn and (spent := uncharged_ms(room, now)):
        room = room.with_seat(room.turn, thinking_ms=room.seat(room.turn).thinking_ms + spent)
    for player, seat in zip(PLAYERS, room.seats, strict=True):
        if AWAY < seat.present_until <= now:
            room = room.with_seat(player, present_until=AWAY).but(seq=room.seq + 1)
    return room.but(written_at=now)


def uncharged_ms(room: RoomState, now: int) -> int:
    """How long the player to move has thought since the room was written."""
    if room.status != "playing":
        return 0
    if room.require_presence and room.turn != room.computer:
        for seat in room.seats:
            if seat.token and seat.present_until < now:
                now = seat.present_until
    return max(0, now - room.written_at)


def mark_present(room: RoomState, player: Player, context: RuleContext) -> RoomState:
    if not room.is_connected(player):
        room = extend_ttl(room, context)
    return room.with_seat(player, present_until=context.now + context.policy.presence_ms)


def attach(
    room: RoomState, player: Player, context: RuleContext, stream: str, resume: str | None
) -> RoomState:
    """Make `stream` the seat's one stream, in a new connection or in the one that it resumes."""
    seat = room.seat(player)
    newest = seat.connection
    # A connection that outranks the stored one is not stale: a failover lost its record.
    if resume and (resume == newest or _rank(newest) < _rank(resume) <= context.now):
        connection = resume
    elif resume and newest:
        raise ProblemError("replaced", "a newer stream has taken this seat")
    else:
        connection = f"{max(context.now, _rank(newest) + 1)}-{stream}"
    opened = seat.streams_opened + 1
    return room.with_seat(player, connection=connection, stream=stream, streams_opened=opened)


def renew(room: RoomState, context: RuleContext, streams: Container[str]) -> RoomState:
    """Keep connected each seat whose stream is among those that this replica holds."""
    for player in PLAYERS:
        if room.seat(player).stream in streams:
            room = mark_present(room, player, context)
    return room


def detach(room: RoomState, context: RuleContext, stream: str) -> RoomState:
    for player in PLAYERS:
        if room.seat(player).stream == stream:
            room = room.with_seat(player, stream=None, present_until=AWAY)
    return room


def _rank(connection: str | None) -> int:
    """When a connection began, nudged so that each newer one of a seat ranks higher."""
    parts = _CONNECTION.fullmatch(connection or "")
    return int(parts[1]) if parts else 0
