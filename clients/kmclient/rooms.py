"""What the room operations give."""

from datetime import datetime

from msgspec import Struct

from kmclient.games import Player, State


class Occupant(Struct, frozen=True):
    taken: bool
    connected: bool
    thinking_ms: int


class Request(Struct, frozen=True):
    id: str
    kind: str
    by: Player


class Room(Struct, frozen=True):
    """`version` rises when the game changes, and `seq` with any change but for the times."""

    id: str
    version: int
    seq: int
    round: int
    mode: str
    level: str | None
    require_presence: bool
    status: str
    you: Player | None
    seats: tuple[Occupant, Occupant]
    request: Request | None
    state: State
    now: datetime
    expires_at: datetime


class Admission(Struct, frozen=True):
    """The answer to making or joining a room."""

    room: Room
    seat: Player
    token: str
    invite: str | None = None
