"""One method for each operation that needs no seat, for both clients."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack

from msgspec import Struct
from msgspec.structs import asdict

from kmclient.call import Call, operation, route
from kmclient.errors import unknown_game
from kmclient.games import (
    BOARD_TYPES,
    Board,
    Choice,
    GameInfo,
    Hint,
    History,
    Options,
    Player,
    Review,
    Spec,
    State,
)
from kmclient.retries import new_idempotency_key
from kmclient.rooms import Admission, Clock, Lobby, Room
from kmclient.seat import cancelling

T = TypeVar("T")
SeatT = TypeVar("SeatT")

_LONGEST_SEARCH_SECONDS = 10


class Budget(TypedDict, total=False):
    time_ms: int | None
    nodes: int | None
    seed: int | None


class _Games(Struct):
    games: list[GameInfo]
    needs_api_key: bool = False  # an older server does not say


class _Levels(Struct):
    level_strengths: dict[str, int]


class _Record(Struct):
    record: str


class Operations(ABC, Generic[SeatT]):
    """What is left as None, the server decides."""

    @operation
    def games(self) -> Call[list[GameInfo]]:
        return Call("GET", route("games"), {}, _Games, attrgetter("games"))

    @operation
    def needs_api_key(self) -> Call[bool]:
        """Whether searches and new rooms would be refused, for lack of a key."""
        return Call("GET", route("games"), {}, _Games, attrgetter("needs_api_key"))

    @operation
    def levels(self, game: str, options: Options | None = None) -> Call[dict[str, int]]:
        """The strength that each level is nearest to, on this board."""
        path = route("games", game, "levels")
        return Call("GET", path, options or {}, _Levels, attrgetter("level_strengths"))

    @operation
    def board(self, game: str, options: Options | None = None) -> Call[Board]:
        path = route("games", game, "board")
        if game in BOARD_TYPES:
            return Call("GET", path, options or {}, BOARD_TYPES[game])

        def refuse(board: object) -> Board:  # once the server has had its chance to
            raise unknown_game(game)

        return Call("GET", path, options or {}, object, refuse)

    @operation
    def state(self, spec: Spec) -> Call[State]:
        return Call("POST", route("state"), asdict(spec), State)

    @operation
    def history(self, spec: Spec) -> Call[History]:
        return Call("POST", route("history"), asdict(spec), History)

    @operation
    def record(self, spec: Spec, *, resigned: Player | None = None) -> Call[str]:
        fields = asdict(spec) | {"resigned": resigned}
        return Call("POST", route("record"), fields, _Record, attrgetter("record"))

    @operation
    def best_move(
        self,
        spec: Spec,
        level: str | None = None,
        *,
        strength: int | None = None,
        **budget: Unpack[Budget],
    ) -> Call[Choice]:
        return _search(Choice, "move", spec, level=level, strength=strength, **budget)

    @operation
    def hint(self, spec: Spec, top: int | None = None, **budget: Unpack[Budget]) -> Call[Hint]:
        return _search(Hint, "hint", spec, top=top, **budget)

    @operation
    def review(self, spec: Spec, **budget: Unpack[Budget]) -> Call[Review]:
        return _search(Review, "review", spec, **budget)

    @operation
    def create_room(
        self,
        game: str,
        options: Options | None = None,
        *,
        mode: str | None = None,
        level: str | None = None,
        strength: int | None = None,
        seat: Player | Literal["random"] | None = None,
        require_presence: bool | None = None,
        clock: Clock | None = None,
        public: bool | None = None,
        name: str | None = None,
        metadata: dict[str, Any] | None = None,
        position: str | None = None,
        moves: Sequence[str] | None = None,
        key: str | None = None,
    ) -> Call[SeatT]:
        fields = {
            "game": game,
            "options": options,
            "mode": mode,
            "level": level,
            "strength": strength,
            "seat": seat,
            "require_presence": require_presence,
            "clock": clock,
            "public": public,
            "name": name,
            "metadata": metadata,
            "position": position,
            "moves": moves,
        }
        return self._take_seat(route("rooms"), fields, key)

    @operation
    def join(
        self,
        room_id: str,
        invite: str | None = None,
        *,
        token: str | None = None,
        name: str | None = None,
        key: str | None = None,
    ) -> Call[SeatT]:
        """Take the free seat (a private room's needs the invite), or one's own by its token."""
        fields = {"invite": invite, "name": name}
        return self._take_seat(route("rooms", room_id, "join"), fields, key, token)

    @operation
    def match(
        self,
        game: str,
        options: Options | None = None,
        *,
        clock: Clock,
        name: str | None = None,
        key: str | None = None,
    ) -> Call[SeatT]:
        """A seat in the oldest waiting public room of this kind, or else in a new one.

        Others are matched with a waiting room only while its seat is connected, so `watch` it.
        """
        fields = {"game": game, "options": options, "clock": clock, "name": name}
        return self._take_seat(route("lobby", "match"), fields, key)

    @operation
    def lobby(
        self,
        game: str | None = None,
        *,
        status: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Call[Lobby]:
        """A page of the public rooms that are `waiting`, or with that `status`, `playing`."""
        query = {"game": game, "status": status, "limit": limit, "cursor": cursor}
        return Call("GET", route("lobby"), query, Lobby)

    @operation
    def room(
        self, room_id: str, *, token: str | None = None, after: int | None = None, wait: float = 0
    ) -> Call[Room]:
        """The room, once its `seq` differs from `after` or `wait` seconds have passed."""
        path, query = route("rooms", room_id), {"after": after, "wait": wait}
        return Call("GET", path, query, Room, token=token, takes_seconds=wait)

    @operation
    def room_record(self, room_id: str, round: int | None = None) -> Call[str]:
        """The record of the present round or an earlier one, with names, date and result."""
        path = route("rooms", room_id, "record")
        return Call("GET", path, {"round": round}, _Record, attrgetter("record"))

    @operation
    def cancel(self, room_id: str, *, token: str | None = None) -> Call[None]:
        """Delete a room that this client's API key made, or with a token do as `Seat.cancel`."""
        return cancelling(room_id, token)

    @abstractmethod
    def _seat(self, admission: Admission) -> SeatT: ...

    def _take_seat(
        self, path: str, fields: Mapping[str, object], key: str | None, token: str | None = None
    ) -> Call[SeatT]:
        fields = {**fields, "key": key or new_idempotency_key()}
        return Call("POST", path, fields, Admission, self._seat, token)


def _search(kind: type[T], name: str, spec: Spec, **fields: object) -> Call[T]:
    path, fields = route("ai", name), asdict(spec) | fields
    return Call("POST", path, fields, kind, takes_seconds=_LONGEST_SEARCH_SECONDS)
