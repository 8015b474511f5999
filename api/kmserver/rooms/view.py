"""A room as callers see it."""

from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct

from kmcore import Level, Player
from kmserver.rooms.rules import clocks, presence
from kmserver.rooms.rules.context import Policy
from kmserver.rooms.state.model import PLAYERS, ClockState, RequestKind, RoomState, Status
from kmserver.rooms.state.rounds import NO_RESULTS, add_result
from kmserver.rooms.state.snapshot import Snapshot
from kmserver.shapes import AnyState

Mode = Literal["online", "computer"]


class Request(Struct):
    """What one seat has asked the other to agree to."""

    id: str
    kind: RequestKind
    by: Player


class Occupant(Struct):
    """Who is in a seat. `thinking_ms` is their time to move in this round, up to `now`.

    `clock_ms` is their time left at `now`, or null in an untimed room.
    """

    taken: bool
    connected: bool
    thinking_ms: int
    name: str | None
    clock_ms: int | None


class Clock(Struct):
    """Each player's time for a round, and what each of their turns adds to it."""

    initial_s: int
    increment_s: int


class Room(Struct):
    """A room. `you` is the caller's seat, or null for a spectator.

    `version` rises when the game changes, and `seq` with any change but for the times. `series` is
    player 1's wins, player 2's and the draws, this round's result included. If the computer
    has a `strength`, then `level` is the nearest name. `claim_at` is when a seat that is away from
    a timed game between two people can be claimed against.
    """

    id: str
    version: int
    seq: int
    round: int
    mode: Mode
    level: Level | None
    strength: int | None
    require_presence: bool
    status: Status
    you: Player | None
    seats: list[Occupant]
    request: Request | None
    state: AnyState
    now: datetime
    expires_at: datetime
    clock: Clock | None
    public: bool
    metadata: dict[str, Any] | None
    series: list[int]
    claim_at: datetime | None


class Seat(Struct):
    """A seat, and the token that acts for it. Keep the token: it can't be looked up."""

    room: Room
    seat: Player
    token: str


class HostSeat(Seat):
    """The seat of a room's maker, with the invite to the other. The computer needs no invite."""

    invite: str | None


class Cancelled(Struct):
    """The room that is no more."""

    id: str


class Subscribed(Struct):
    """The start of a stream. An automatic reconnect sends `connection` back as `resume`."""

    room: Room
    connection: str


def show(snapshot: Snapshot, you: Player | None, now: int, policy: Policy) -> Room:
    room, request = snapshot.room, snapshot.room.request
    if flag_at := clocks.flag_at(room):
        now = min(now, flag_at - 1)  # this revision is the room only up to there
        running_ms = max(0, now - room.written_at)
    else:
        running_ms = clocks.uncharged_ms(room, now)
    return Room(
        id=room.id,
        version=room.version,
        seq=room.seq,
        round=room.round,
        mode="computer" if room.computer else "online",
        level=room.level,
        strength=room.strength,
        require_presence=room.require_presence,
        status=room.status,
        you=you,
        seats=[_occupant(room, 1, running_ms), _occupant(room, 2, running_ms)],
        request=Request(request.id, request.kind, request.by) if request else None,
        state=snapshot.state,
        now=_time(now),
        expires_at=_time(room.expires_at),
        clock=show_clock(room.clock) if room.clock else None,
        public=room.listed_at is not None,
        metadata=room.metadata,
        series=list(add_result(snapshot.earlier_series or NO_RESULTS, snapshot.result)),
        claim_at=_claim_at(room, you, policy),
    )


def show_clock(clock: ClockState) -> Clock:
    return Clock(clock.initial_s, clock.increment_s)


def _time(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


def _claim_at(room: RoomState, you: Player | None, policy: Policy) -> datetime | None:
    """With both seats away, a player is told of their opponent, and a spectator of the earlier."""
    if room.computer or room.status != "playing":
        return None
    away = {each: due for each in PLAYERS if (due := presence.abandoned_at(room, each, policy))}
    if you and len(away) > 1:
        del away[you]
    return _time(min(away.values())) if away else None


def _occupant(room: RoomState, player: Player, running_ms: int) -> Occupant:
    seat, spent = room.seat(player), running_ms if player == room.turn else 0
    left = clocks.left_ms(room, player) - spent if room.clock else None
    taken, connected = room.is_taken(player), room.is_connected(player)
    return Occupant(taken, connected, seat.thinking_ms + spent, seat.name, left)
