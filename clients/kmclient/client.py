"""The client: one method for each operation that needs no seat."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack, cast

from msgspec import Struct
from msgspec.structs import asdict

from kmclient.errors import unknown_game
from kmclient.games import (
    BOARD_TYPES,
    Board,
    Choice,
    GameInfo,
    Hint,
    Options,
    Player,
    Review,
    Spec,
    State,
)
from kmclient.retries import new_idempotency_key
from kmclient.rooms import Admission, Clock, Lobby, Room
from kmclient.seat import Seat
from kmclient.stream import RECONNECT_SECONDS, OnLost, subscribe
from kmclient.transport import Transport, route

T = TypeVar("T")

DEFAULT_URL = "http://127.0.0.1:8000"

_LONGEST_SEARCH_SECONDS = 10


class Budget(TypedDict, total=False):
    time_ms: int | None
    nodes: int | None
    seed: int | None


class _Games(Struct):
    games: list[GameInfo]


class _Record(Struct):
    record: str


class Client:
    """Talks to one server, from any number of threads. What is left as None, the server decides.

    `timeout` is the seconds that an answer may take beyond a search or a wait. A call that meets
    a lost connection or a busy server is tried again for `retry_seconds`. An `api_key` goes with
    every call and stream, to this server alone.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        api_key: str | None = None,
        timeout: float = 10,
        retry_seconds: float = 10,
    ) -> None:
        self._transport = Transport(url, timeout, retry_seconds, api_key)
        self.url = self._transport.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def games(self) -> list[GameInfo]:
        return self._transport.call(_Games, "GET", route("games"), {}).games

    def board(self, game: str, options: Options | None = None) -> Board:
        path = route("games", game, "board")
        if game not in BOARD_TYPES:
            self._transport.call(object, "GET", path, options or {})  # the server may refuse it
            raise unknown_game(game)
        return self._transport.call(BOARD_TYPES[game], "GET", path, options or {})

    def state(self, spec: Spec) -> State:
        return self._transport.call(cast(type[State], State), "POST", route("state"), asdict(spec))

    def record(self, spec: Spec, *, resigned: Player | None = None) -> str:
        fields = asdict(spec) | {"resigned": resigned}
        return self._transport.call(_Record, "POST", route("record"), fields).record

    def best_move(
        self,
        spec: Spec,
        level: str | None = None,
        *,
        strength: int | None = None,
        **budget: Unpack[Budget],
    ) -> Choice:
        return self._search(Choice, "move", spec, level=level, strength=strength, **budget)

    def hint(self, spec: Spec, top: int | None = None, **budget: Unpack[Budget]) -> Hint:
        return self._search(Hint, "hint", spec, top=top, **budget)

    def review(self, spec: Spec, **budget: Unpack[Budget]) -> Review:
        return self._search(Review, "review", spec, **budget)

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
    ) -> Seat:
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

    def join(
        self,
        room_id: str,
        invite: str | None = None,
        *,
        token: str | None = None,
        name: str | None = None,
        key: str | None = None,
    ) -> Seat:
        """Take the free seat (a private room's needs the invite), or one's own by its token."""
        fields = {"invite": invite, "name": name}
        return self._take_seat(route("rooms", room_id, "join"), fields, key, token)

    def match(
        self,
        game: str,
        options: Options | None = None,
        *,
        clock: Clock,
        name: str | None = None,
        key: str | None = None,
    ) -> Seat:
        """A seat in the oldest waiting public room of this kind, or else in a new one.

        Others are matched with a waiting room only while its seat is connected, so `watch` it.
        """
        fields = {"game": game, "options": options, "clock": clock, "name": name}
        return self._take_seat(route("lobby", "match"), fields, key)

    def lobby(
        self,
        game: str | None = None,
        *,
        status: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Lobby:
        """A page of the public rooms that are `waiting`, or with that `status`, `playing`."""
        query = {"game": game, "status": status, "limit": limit, "cursor": cursor}
        return self._transport.call(Lobby, "GET", route("lobby"), query)

    def room(
        self, room_id: str, *, token: str | None = None, after: int | None = None, wait: float = 0
    ) -> Room:
        """The room, once its `seq` differs from `after` or `wait` seconds have passed."""
        path, query = route("rooms", room_id), {"after": after, "wait": wait}
        return self._transport.call(Room, "GET", path, query, token=token, takes_seconds=wait)

    def room_record(self, room_id: str, round: int | None = None) -> str:
        """The record of the present round or an earlier one, with names, date and result."""
        path = route("rooms", room_id, "record")
        return self._transport.call(_Record, "GET", path, {"round": round}).record

    def cancel(self, room_id: str, *, token: str | None = None) -> None:
        """Delete a room that this client's API key made, or with a token do as `Seat.cancel`."""
        self._transport.delete(route("rooms", room_id, "cancel"), token)

    def watch(
        self,
        room_id: str,
        *,
        reconnect_seconds: float = RECONNECT_SECONDS,
        on_lost: OnLost | None = None,
    ) -> Generator[Room, None, None]:
        """The room now and after each change, until the generator is closed.

        A lost stream calls `on_lost`, and is opened again within `reconnect_seconds`. It ends with
        an ApiError when the room is gone (`not_found`) or a seat's stream is `replaced`.
        """
        return subscribe(self._transport, room_id, None, reconnect_seconds, on_lost)

    def _take_seat(
        self, path: str, fields: Mapping[str, object], key: str | None, token: str | None = None
    ) -> Seat:
        fields = {**fields, "key": key or new_idempotency_key()}
        admission = self._transport.call(Admission, "POST", path, fields, token=token)
        return Seat(self._transport, admission)

    def _search(self, kind: type[T], name: str, spec: Spec, **fields: object) -> T:
        path, fields = route("ai", name), asdict(spec) | fields
        return self._transport.call(
            kind, "POST", path, fields, takes_seconds=_LONGEST_SEARCH_SECONDS
        )
