"""A room as callers see it."""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from kmcore import Level, Player
from kmserver.rooms.rules.presence import uncharged_ms
from kmserver.rooms.state.model import RequestKind, Status
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.shapes import AnyState

Mode = Literal["online", "computer"]


class Request(Struct):
    """What one seat has asked the other to agree to."""

    id: str
    kind: RequestKind
    by: Player


class Occupant(Struct):
    """Who is in a seat. `thinking_ms` is their time to move in this round, up to `now`."""

    taken: bool
    connected: bool
    thinking_ms: int


class Room(Struct):
    """A room. `you` is the caller's seat, or null for a spectator.

    `version` rises when the game changes, and `seq` with any change but for the times.
    """

    id: str
    version: int
    seq: int
    round: int
    mode: Mode
    level: Level | None
    require_presence: bool
    status: Status
    you: Player | None
    seats: list[Occupant]
    request: Request | None
    state: AnyState
    now: datetime
    expires_at: datetime


class Seat(Struct):
    """A seat, and the token that acts for it. Keep the token: it can't be looked up."""

    room: Room
    seat: Player
    token: str


class HostSeat(Seat):
    """The seat of a room's maker, with the invite to the other. The computer needs no invite."""

    invite: str | None


class Subscribed(Struct):
    """The start of a stream. An automatic reconnect sends `connection` back as `resume`."""

    room: Room
    connection: str


def show(snapshot: Snapshot, you: Player | None, now: int) -> Room:
    room, request = snapshot.room, snapshot.room.request
    occupants = [
        Occupant(room.is_taken(1), room.is_connected(1), room.seats[0].thinking_ms),
        Occupant(room.is_taken(2), room.is_connected(2), room.seats[1].thinking_ms),
    ]
    if room.turn:
        occupants[room.turn - 1].thinking_ms += uncharged_ms(room, now)
    return Room(
        id=room.id,
        version=room.version,
        seq=room.seq,
        round=room.round,
        mode="computer" if room.computer else "online",
        level=room.level,
        require_presence=room.require_presence,
        status=room.status,
        you=you,
        seats=occupants,
        request=Request(request.id, request.kind, request.by) if request else None,
        state=snapshot.state,
        now=datetime.fromtimestamp(now / 1000, UTC),
        expires_at=datetime.fromtimestamp(room.expires_at / 1000, UTC),
    )
