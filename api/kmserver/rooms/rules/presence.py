"""Who is there, and which stream is theirs."""

import re
from collections.abc import Container

from kmcore import Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules import clocks
from kmserver.rooms.rules.context import Policy, RuleContext, extend_ttl
from kmserver.rooms.state.model import AWAY, PLAYERS, RoomState

_CONNECTION = re.compile(r"([0-9]{1,15})-[0-9a-f]{1,32}")  # its rank, and its first stream


def advance_time(room: RoomState, now: int) -> RoomState:
    """Charge the running clock, and mark as away each seat whose presence has expired."""
    room = clocks.charge(room, now)
    for player, seat in zip(PLAYERS, room.seats, strict=True):
        if AWAY < seat.present_until <= now:
            room = _mark_away(room, player, seat.present_until).but(seq=room.seq + 1)
    return room.but(written_at=now)


def mark_present(room: RoomState, player: Player, context: RuleContext) -> RoomState:
    if not room.is_connected(player):
        room = extend_ttl(room, context)
    until = context.now + context.policy.presence_ms
    return room.with_seat(player, present_until=until, away_since=None)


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
            room = _mark_away(room.with_seat(player, stream=None), player, context.now)
    return room


def abandoned_at(room: RoomState, player: Player, policy: Policy) -> int | None:
    """From when the game can be claimed against this seat, if it is away from a timed room."""
    since = room.seat(player).away_since
    return None if since is None else since + 2 * policy.presence_ms


def _mark_away(room: RoomState, player: Player, when: int) -> RoomState:
    since = (room.seat(player).away_since or when) if room.clock else None
    return room.with_seat(player, present_until=AWAY, away_since=since)


def _rank(connection: str | None) -> int:
    """When a connection began, nudged so that each newer one of a seat ranks higher."""
    parts = _CONNECTION.fullmatch(connection or "")
    return int(parts[1]) if parts else 0
