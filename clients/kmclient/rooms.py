"""What the room and lobby operations give."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from kmclient.games import Player, State


class Clock(Struct, frozen=True):
    """Each player's seconds for a round, and what each of their turns adds."""

    initial_s: int
    increment_s: int = 0


class Occupant(Struct, frozen=True):
    """`clock_ms` is the time left at the room's `now`, or None in an untimed room."""

    taken: bool
    connected: bool
    thinking_ms: int
    name: str | None = None
    clock_ms: int | None = None


class Request(Struct, frozen=True):
    id: str
    kind: str
    by: Player


class Room(Struct, frozen=True):
    """`version` rises when the game changes, and `seq` with any change but for the times.

    `series` is player 1's wins, player 2's, and the draws. From `claim_at`, the seat that is away
    can be claimed against. An older server sends none of the fields that have defaults.
    """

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
    clock: Clock | None = None
    public: bool = False
    metadata: dict[str, Any] | None = None
    series: tuple[int, int, int] = (0, 0, 0)
    strength: int | None = None
    claim_at: datetime | None = None


class Admission(Struct, frozen=True):
    """The answer to making or joining a room."""

    room: Room
    seat: Player
    token: str
    invite: str | None = None


class ListedSeat(Struct, frozen=True):
    taken: bool
    name: str | None


class ListedRoom(Struct, frozen=True):
    """A public room in short. `custom_start` means that it was made with a position or moves."""

    id: str
    game: str
    options: dict[str, Any]
    status: str
    mode: str
    clock: Clock | None
    seats: tuple[ListedSeat, ListedSeat]
    custom_start: bool
    steps: int
    metadata: dict[str, Any] | None


class Lobby(Struct, frozen=True):
    """A page of public rooms, oldest first. Unless `next` is None, it is the cursor for more."""

    rooms: list[ListedRoom]
    next: str | None
