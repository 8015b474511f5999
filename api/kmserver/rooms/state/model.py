"""A room as it is stored. Times are milliseconds since 1970, and secrets are only hashes."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from kmcore import Level, Player, Result
from kmcore.calibration.ladder import FULL_STRENGTH

FORMAT = 1
PLAYERS: tuple[Player, Player] = (1, 2)
AWAY = 0
CANCELLED = 0  # as the time at which a room expires

# Bounded, so that a damaged number is found as the room is read, and not when it is used.
Count = Annotated[int, Meta(ge=0, le=10**14)]
RequestKind = Literal["rematch", "undo", "draw"]
Status = Literal["waiting", "playing", "paused", "finished"]


class Stored(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of a room and its parts.

    The first release's fields have no default, so that a lost one shows as damage. A field added
    since must have one. It is not written while it has that value, so that a room that uses
    nothing new stays readable by older servers during a rolling update.
    """

    unknown_fields: dict[str, Any] = {}  # those of a later release, which `codec` keeps

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class RequestState(Stored, frozen=True):
    """What one seat has asked the other to agree to."""

    id: str
    kind: RequestKind
    by: Player


class Lease(Stored, frozen=True):
    """A replica's claim to search for the computer's reply."""

    replica: str
    until: Count


class ClockState(Stored, frozen=True):
    initial_s: Annotated[int, Meta(ge=1, le=10**9)]
    increment_s: Annotated[int, Meta(ge=0, le=10**9)]


class Ending(Stored, frozen=True):
    """A result that neither the moves nor a resignation account for."""

    winner: Player | None
    reason: str

    @property
    def result(self) -> Result:
        return Result(self.winner, self.reason)


class Start(Stored, frozen=True):
    """Where each round begins."""

    position: str | None
    moves: str  # they also begin the room's
    turn: Player


class SeatState(Stored, frozen=True):
    token: str | None
    # Idempotency records: of the call that took the seat, kept for good, and of its latest calls.
    join_record: str | None = field(name="entry")
    call_records: tuple[str, ...] = field(name="receipts")
    present_until: Count  # or AWAY
    connection: str | None  # its newest, which alone may be resumed
    stream: str | None  # the one open stream of that connection
    streams_opened: Count
    thinking_ms: Count
    asked_at: dict[RequestKind, Count]  # since the last move
    name: str | None = None
    # Only in a timed room:
    turns: Count = 0  # completed in this round. An undo takes none back
    away_since: Count | None = None


EMPTY_SEAT = SeatState(
    token=None,
    join_record=None,
    call_records=(),
    present_until=AWAY,
    connection=None,
    stream=None,
    streams_opened=0,
    thinking_ms=0,
    asked_at={},
)


class RoomState(Stored, frozen=True):
    format: int
    id: str
    revision: Count  # rises with every write, even one that nobody can see
    written_at: Count  # the clocks are charged up to here
    expires_at: Count
    seq: Count
    version: Count
    round: Count
    game: str
    options: dict[str, Any]
    moves: str  # canonical steps with a space between: the truth about the game
    turn: Player | None  # follows from the moves; kept so that most rules need no board
    resigned: Player | None
    paused: bool
    request: RequestState | None
    computer: Player | None
    level: Level | None
    search: Lease | None
    require_presence: bool
    invite: str | None
    seats: tuple[SeatState, SeatState]
    clock: ClockState | None = None
    ending: Ending | None = None
    start: Start | None = None
    listed_at: Count | None = None  # set if it is public
    began_at: Count | None = None  # this round, if the room has a clock or names
    metadata: dict[str, Any] | None = None
    owner: str | None = None  # the name of the API key that made it
    strength: Annotated[int, Meta(ge=1, le=FULL_STRENGTH)] | None = None  # `level` is the nearest

    @property
    def status(self) -> Status:
        if not (self.computer or (self.seats[0].token and self.seats[1].token)):
            return "waiting"
        if self.resigned or self.ending or self.turn is None:
            return "finished"
        return "paused" if self.paused else "playing"

    @property
    def is_cancelled(self) -> bool:
        return self.expires_at == CANCELLED

    @property
    def position(self) -> str | None:
        return self.start.position if self.start else None

    def next_version(self, **changes: Any) -> Self:
        """The game has changed, so no pause or request that was about the old one stands."""
        return replace(self, version=self.version + 1, paused=False, request=None, **changes)

    def seat(self, player: Player) -> SeatState:
        return self.seats[player - 1]

    def is_taken(self, player: Player) -> bool:
        return player == self.computer or self.seats[player - 1].token is not None

    def is_connected(self, player: Player) -> bool:
        return player == self.computer or self.seats[player - 1].present_until != AWAY

    def with_seat(self, player: Player, **changes: Any) -> Self:
        first, second = self.seats
        if player == 1:
            return replace(self, seats=(replace(first, **changes), second))
        return replace(self, seats=(first, replace(second, **changes)))


def other(player: Player) -> Player:
    return 2 if player == 1 else 1
