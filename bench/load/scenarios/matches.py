"""Users who find each other in the lobby, and play timed games."""

import secrets
from contextlib import ExitStack

from locust import task

from bench.load.client.http import Json
from bench.load.client.streams import TIMEOUT_SECONDS, Stream
from bench.load.outcomes import ConflictError, Kind
from bench.load.scenarios.options import split
from bench.load.scenarios.positions import BOARDS, epsilon_greedy_step
from bench.load.scenarios.rooms import RoomUser, new_key
from bench.load.scenarios.timed_game import CLOCK, TimedGame
from bench.load.scenarios.validation import check_lobby, check_match

_PAGE = 20
_PATIENCE_SECONDS = 5  # for an opponent to come


class MatchedGames(RoomUser):
    """Lists the lobby, asks for a match, and plays one seat against another such user."""

    weight = 1

    @task
    def play(self) -> None:
        self._list("playing")
        board = self._choose_board(self._list("waiting"))
        seat = self._match(board)
        if seat["room"]["status"] == "waiting" and not self._await_opponent(seat):
            return
        timed = TimedGame(BOARDS[board], seat["seat"])
        with ExitStack() as stack:
            stream = self.subscribe(seat, stack)
            while not timed.result:
                if timed.game.turn == seat["seat"]:
                    self._move(board, timed, seat, stream)
                elif not self._await_step(timed, seat, stream):
                    self._act("room.resign", "resign", timed, seat, stream)

    def _list(self, status: str) -> list[Json]:
        def ask() -> Json:
            lobby = self.client.get(f"/v1/lobby?status={status}&limit={_PAGE}")
            check_lobby(status, _PAGE, lobby)
            return lobby

        rooms: list[Json] = self.call(f"lobby.list {status}", Kind.QUICK, ask)["rooms"]
        return rooms

    def _choose_board(self, waiting: list[Json]) -> str:
        """One on which somebody waits, if any: a few users would seldom meet by chance."""
        offered = [room for room in waiting if room["clock"] == CLOCK]
        boards = split(self.options.boards)
        wanted = [board for board in boards if any(map(BOARDS[board].is_played_in, offered))]
        return self.random.choice(wanted or boards)

    def _match(self, board: str) -> Json:
        name = f"load test {secrets.token_hex(4)}"
        fields = BOARDS[board]._asdict() | {"clock": CLOCK, "name": name, "key": new_key()}

        def ask() -> Json:
            seat = self.client.post("/v1/lobby/match", fields)
            check_match(BOARDS[board], CLOCK, name, seat)
            return seat

        return self.call("lobby.match", Kind.QUICK, ask)

    def _await_opponent(self, seat: Json) -> bool:
        """Cancel the room if nobody comes."""
        path, token = f"/v1/rooms/{seat['room']['id']}", seat["token"]
        poll = f"{path}?after={seat['room']['seq']}&wait={_PATIENCE_SECONDS}"
        room = self.call("room.get", None, lambda: self.client.get(poll, token))

        def cancel() -> Json:
            try:
                self.client.post(f"{path}/cancel", {}, token)
            except ConflictError:  # somebody came just then
                return {"cancelled": False}
            return {"cancelled": True}

        is_alone = room["status"] == "waiting"
        return not (is_alone and self.call("room.cancel", Kind.QUICK, cancel)["cancelled"])

    def _await_step(self, timed: TimedGame, seat: Json, stream: Stream) -> bool:
        """False means that the opponent has left, as when a stage ends its user."""
        version = len(timed.game.moves)

        def has_news(room: Json) -> bool:
            return room["version"] > version or not room["seats"][2 - seat["seat"]]["connected"]

        def ask() -> Json:
            room = stream.wait_until(has_news, TIMEOUT_SECONDS + 2 * self.options.think_ms / 1000)
            timed.follow(room)
            return room

        return bool(self.call("room opponent's step", None, ask)["version"] > version)

    def _move(self, board: str, timed: TimedGame, seat: Json, stream: Stream) -> None:
        self.wait()  # type: ignore[no-untyped-call]
        step = epsilon_greedy_step(timed.game, self.random)
        self._act(f"room.move {board} timed", "move", timed, seat, stream, move=step)

    def _act(
        self, name: str, action: str, timed: TimedGame, seat: Json, stream: Stream, **fields: str
    ) -> None:
        """It is timed until it is confirmed and the seat's stream has brought it."""
        path, version = f"/v1/rooms/{seat['room']['id']}/{action}", len(timed.game.moves)
        body = fields | {"version": version, "key": new_key()}

        def ask() -> Json:
            try:
                room = self.client.post(path, body, seat["token"])
            except ConflictError as conflict:
                # Right only if a flag or the opponent got in first, which the stream then shows.
                if conflict.code != "stale_version":
                    raise
                room = stream.wait_for_version(version + 1)
                timed.follow(room)
            else:
                is_new = len(timed.game.moves) == version  # not so if the stream was shed
                timed.follow(room, fields.get("move") if is_new else None)
                timed.follow(stream.wait_for_version(room["version"]))
            return room

        self.call(name, Kind.QUICK, ask)
