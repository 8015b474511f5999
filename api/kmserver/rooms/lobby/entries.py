"""A public room's entries in the lobby's index: a list's name, a time, and the id."""

import hashlib
from typing import Any

import msgspec

from kmserver.clock import now_ms
from kmserver.problems import ProblemError
from kmserver.rooms.rules import clocks, presence
from kmserver.rooms.state.codec import decode
from kmserver.rooms.state.model import PLAYERS, ClockState, RoomState

CURSOR_PATTERN = "[0-9]{15}[0-9a-f]{32}"

_ID_DIGITS = 32
_SLACK_MS = 600_000  # past the flag, so that an entry need not be renewed at each move
_RENEWED_EVERY = 16  # versions, which also mends an update that was lost


def list_prefix(status: str, game: str | None) -> str:
    return f"{status}:{game or ''}|"


def match_prefix(game: str, options: dict[str, Any], clock: ClockState) -> str:
    """Rooms of just one kind."""
    kind = [game, options, clock.initial_s, clock.increment_s]
    return f"match:{hashlib.sha256(msgspec.json.encode(kind, order='sorted')).hexdigest()[:24]}|"


def room_id(entry: str) -> str:
    return entry[-_ID_DIGITS:]


def entries_for(room: RoomState, status: str | None = None) -> list[str]:
    """Those that the room has now, or would have with another status."""
    status = status or _listed_status(room)
    if not (status and room.listed_at and room.clock):
        return []
    prefixes = [list_prefix(status, None), list_prefix(status, room.game)]
    if status == "waiting" and not room.start:
        prefixes.append(match_prefix(room.game, room.options, room.clock))
    return [f"{prefix}{room.listed_at:015}{room.id}" for prefix in prefixes]


def outdated_entries(room: RoomState) -> list[str]:
    """Those that it may have had before. A room that waits has never been played in."""
    possible = entries_for(room, "waiting")
    if room.status != "waiting":
        possible += entries_for(room, "playing")
    listed = entries_for(room)
    return [entry for entry in possible if entry not in listed]


def as_of_now(stored: bytes | None) -> RoomState | None:
    """The room that entries are checked against, unless it is gone or damaged."""
    try:
        room = None if stored is None else decode(stored)
    except ProblemError:
        return None
    now = now_ms()
    return presence.advance_time(room, now) if room and room.expires_at > now else None


def expiry_for(room: RoomState) -> int:
    """When its entries go by themselves, unless a later write renews them."""
    if room.status == "waiting":
        return min(room.expires_at, max(seat.present_until for seat in room.seats))
    clock = room.clock
    assert clock, "a public room is timed"
    increments = _RENEWED_EVERY * clock.increment_s * 1000
    return (
        room.written_at
        + sum(clocks.left_ms(room, each) for each in PLAYERS)
        + increments
        + _SLACK_MS
    )


def needs_update(before: RoomState | None, room: RoomState) -> bool:
    if not room.listed_at:
        return False
    if before is None or _listed_status(before) != _listed_status(room):
        return True
    is_renewal = before.version // _RENEWED_EVERY != room.version // _RENEWED_EVERY
    return room.status == "waiting" or is_renewal or before.round != room.round


def _listed_status(room: RoomState) -> str | None:
    if room.is_cancelled or room.status not in ("waiting", "playing"):
        return None
    is_host_away = room.status == "waiting" and not any(map(room.is_connected, PLAYERS))
    return None if is_host_away else room.status
