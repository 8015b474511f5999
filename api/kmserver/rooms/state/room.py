"""A room as it is stored. Times are milliseconds since 1970, and secrets are only hashes."""

from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from kmcore import Level, Player
from kmserver.problems import ProblemError

FORMAT = 1
PLAYERS: tuple[Player, Player] = (1, 2)
AWAY = 0

# Bounded, so that a damaged number is found as the room is read, and not when it is used.
Count = Annotated[int, Meta(ge=0, le=10**14)]
RequestKind = Literal["rematch", "undo"]
Status = Literal["waiting", "playing", "paused", "finished"]


class _Stored(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """No field has a default, so that a lost one shows as damage."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Request(_Stored, frozen=True):
    """What one seat has asked the other to agree to."""

    id: str
    kind: RequestKind
    by: Player


class Lease(_Stored, frozen=True):
    """A replica's claim to search for the computer's reply."""

    replica: str
    until: Count


class Seat(_Stored, frozen=True):
    token: str | None
    entry: str | None  # the receipt of the call that took the seat, kept for good
    receipts: tuple[str, ...]  # those of its latest calls
    present_until: Count  # or AWAY
    connection: str | None  # its newest, which alone may be resumed
    stream: str | None  # the one open stream of that connection
    streams_opened: Count
    thinking_ms: Count
    asked_at: dict[RequestKind, Count]  # since the last move


EMPTY_SEAT = Seat(
    token=None,
    entry=None,
    receipts=(),
    present_until=AWAY,
    connection=None,
    stream=None,
    streams_opened=0,
    thinking_ms=0,
    asked_at={},
)


class Room(_Stored, frozen=True):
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
    request: Request | None
    computer: Player | None
    level: Level | None
    search: Lease | None
    require_presence: bool
    invite: str | None
    seats: tuple[Seat, Seat]

    @property
    def status(self) -> Status:
        if not (self.computer or (self.seats[0].token and self.seats[1].token)):
            return "waiting"
        if self.resigned or self.turn is None:
            return "finished"
        return "paused" if self.paused else "playing"

    def seat(self, player: Player) -> Seat:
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


class _Header(Struct):
    format: int


encode = msgspec.json.Encoder().encode


def decode(stored: bytes) -> Room:
    try:
        found = msgspec.json.decode(stored, type=_Header).format
        if found != FORMAT:
            raise unreadable(f"it has format {found}, and this server knows only {FORMAT}")
        return msgspec.json.decode(stored, type=Room)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise unreadable(f"it is damaged ({error})") from None


def unreadable(cause: str) -> ProblemError:
    return ProblemError("room_unreadable", f"the stored room can't be used: {cause}")
